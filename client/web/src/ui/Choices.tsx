import { useId } from "preact/hooks";
import { capitalised } from "./format";

interface ChoicesProps<T> {
  label: string;
  options: readonly T[];
  value: T | null;
  onChange: (value: T) => void;
  describe?: (value: T) => string;
  note?: string;
}

/** One of a few, side by side. */
export function Choices<T extends string>(props: ChoicesProps<T>) {
  const { options, value, onChange, describe = capitalised } = props;
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <div class="choices">
        {options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {describe(option)}
          </label>
        ))}
      </div>
      {props.note && <p class="muted small">{props.note}</p>}
    </fieldset>
  );
}

interface SwitchProps {
  label: string;
  note?: string;
  on: boolean;
  onChange: (on: boolean) => void;
}

export function Switch({ label, note, on, onChange }: SwitchProps) {
  return (
    <label class="switch">
      <span>
        {label}
        {note && <small>{note}</small>}
      </span>
      <input
        type="checkbox"
        checked={on}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}
