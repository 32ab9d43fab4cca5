import { useId, useState } from "preact/hooks";

interface ChoicesProps<T> {
  label: string;
  options: readonly T[];
  value: T | null;
  onChange: (value: T) => unknown;
  describe: (value: T) => string;
  note?: string;
}

/** A choice stays pending this much longer, because `done` arrives just before the new value. */
const CATCH_UP_MS = 1000;

/**
 * The value that a control shows. If `onChange` returns a promise, the new value shows as pending
 * until that settles. Then `value` shows again, so a change that was refused doesn't stay selected.
 */
function useChange<T>(value: T, onChange: (value: T) => unknown) {
  const [wanted, setWanted] = useState<{ value: T } | null>(null);
  async function change(value: T): Promise<void> {
    const mine = { value };
    setWanted(mine);
    const done = await onChange(value);
    if (done === true) await new Promise((resolve) => setTimeout(resolve, CATCH_UP_MS));
    setWanted((latest) => (latest === mine ? null : latest));
  }
  return {
    shown: wanted ? wanted.value : value,
    pending: !!wanted && wanted.value !== value,
    change,
  };
}

/** Radio buttons for a few options, side by side. */
export function Choices<T extends string>(props: ChoicesProps<T>) {
  const { options, describe } = props;
  const { shown, pending, change } = useChange(props.value as T, props.onChange);
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <div class="choices" aria-busy={pending}>
        {options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              checked={option === shown}
              onChange={() => change(option)}
            />
            {describe(option)}
          </label>
        ))}
      </div>
      {props.note && <p class="muted small">{props.note}</p>}
    </fieldset>
  );
}

interface SelectProps<T> {
  label: string;
  options: readonly T[];
  value: T;
  onChange: (value: T) => unknown;
  describe: (value: T) => string;
  disabled?: boolean;
}

/** A list that drops down, for more options than fit side by side. Its label is not shown. */
export function Select<T extends string | number>(props: SelectProps<T>) {
  const { label, options, value, onChange, describe, disabled } = props;
  const { shown, pending, change } = useChange(value, onChange);
  return (
    <select
      class="input"
      aria-label={label}
      aria-busy={pending}
      disabled={disabled}
      value={shown}
      onChange={(event) => change(options[event.currentTarget.selectedIndex] as T)}
    >
      {options.map((option) => (
        <option key={option} value={option}>
          {describe(option)}
        </option>
      ))}
    </select>
  );
}

interface SwitchProps {
  label: string;
  note?: string;
  on: boolean;
  onChange: (on: boolean) => unknown;
}

export function Switch({ label, note, on, onChange }: SwitchProps) {
  const { shown, pending, change } = useChange(on, onChange);
  return (
    <label class="switch">
      <span>
        {label}
        {note && <small>{note}</small>}
      </span>
      <input
        type="checkbox"
        checked={shown}
        aria-busy={pending}
        onChange={(event) => change(event.currentTarget.checked)}
      />
    </label>
  );
}
