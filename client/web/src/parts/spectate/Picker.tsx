import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Standing } from "../../wire";
import { PlayerName } from "../standings/Standings";

interface Props {
  /** The labels of the views other than one player's board, by their keys. */
  views: Record<string, string>;
  players: readonly (Pick<Standing, "player" | "name" | "kind" | "strength" | "mark"> & {
    cards?: number;
  })[];
  /** A view's key, or a player. */
  picked: string;
  onPick: (key: string) => void;
}

/** A row of buttons that puts any board one tap away. */
export function Picker({ views, players, picked, onPick }: Props) {
  const row = useRef<HTMLFieldSetElement>(null);
  // Not `scrollIntoView`, which would move the page too.
  useLayoutEffect(() => {
    const box = row.current as HTMLElement;
    const pressed = box.querySelector<HTMLElement>('[aria-pressed="true"]');
    if (pressed) box.scrollLeft = pressed.offsetLeft - (box.clientWidth - pressed.offsetWidth) / 2;
  }, [picked]);
  const chip = (key: string, label: ComponentChildren) => (
    <button
      key={key}
      type="button"
      class="button small"
      aria-pressed={key === picked}
      onClick={() => onPick(key)}
    >
      {label}
    </button>
  );
  return (
    <fieldset ref={row} class="picker" aria-label={t`Boards to show`}>
      {Object.entries(views).map(([key, label]) => chip(key, label))}
      {players.map(({ player, cards, ...who }) =>
        chip(
          player,
          <>
            <PlayerName plain player={player} {...who} />
            {cards && <span class="picker-cards figures">{cards}</span>}
          </>,
        ),
      )}
    </fieldset>
  );
}
