import { useId, type ReactNode } from 'react';

export interface ChoiceProps<Value> {
  label: string;
  options: readonly (readonly [value: Value, title: string])[];
  /** If no option has it, none is marked. */
  value: Value | undefined;
  onChange: (value: Value) => void;
  /** For many short titles: sets them in equal columns that are at least this wide. */
  columnRem?: number;
}

/** One of a few, all in sight. */
export function Choice<Value>({ label, options, value, onChange, columnRem }: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <fieldset
      className={columnRem ? 'choice even' : 'choice'}
      style={{ gridTemplateColumns: columnRem && `repeat(auto-fit, minmax(${columnRem}rem, 1fr))` }}
    >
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
