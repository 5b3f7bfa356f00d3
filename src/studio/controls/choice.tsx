import { useId, type ReactNode } from 'react';

export interface ChoiceProps<Value> {
  label: string;
  options: readonly (readonly [value: Value, title: string])[];
  /** If no option has it, none is marked. */
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** One of a few, all in sight. */
export function Choice<Value>({ label, options, value, onChange }: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <fieldset className="choice">
      <legend>{label}</legend>
      {options.map(([option, title]) => (
        <label key={String(option)}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          <span>{title}</span>
        </label>
      ))}
    </fieldset>
  );
}
