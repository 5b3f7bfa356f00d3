import { useId, type ReactNode } from 'react';

export interface ConfirmationProps {
  question: string;
  /** The verb on the button that goes ahead. */
  yes: string;
  onAnswer: (isYes: boolean) => void;
  children: ReactNode;
}

const open = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

/** Asks for as long as it is rendered. Escape says no, and so does Enter until the focus is moved. */
export function Confirmation({ question, yes, onAnswer, children }: ConfirmationProps): ReactNode {
  const id = useId();
  return (
    <dialog
      ref={open}
      aria-labelledby={id}
      onClose={({ currentTarget }) => onAnswer(currentTarget.returnValue === 'yes')}
    >
      <form method="dialog" className="stack">
        <h2 id={id}>{question}</h2>
        {children}
        <div className="buttons">
          <button value="no">Cancel</button>
          <button value="yes" className="primary">
            {yes}
          </button>
        </div>
      </form>
    </dialog>
  );
}
