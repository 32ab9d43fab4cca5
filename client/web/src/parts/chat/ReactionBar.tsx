import type { RoomConnection } from "../../net/room";
import { lazy } from "../frame/lazy";

export const REACTIONS = ["👏", "🔥", "😂", "😱", "🤔", "🍀"] as const;

const Floating = lazy(async () => (await import("./Floating")).Floating, "extra");

export const isSilenced = ({ role, lobby }: RoomConnection): boolean =>
  role === "watch" && !lobby.value?.settings.spectator_chat;

interface Props {
  connection: RoomConnection;
  onReacted?: () => void;
}

export function ReactionBar({ connection, onReacted }: Props) {
  if (isSilenced(connection) || !connection.lobby.value?.settings.reactions) return null;
  return (
    <div class="reactions">
      {REACTIONS.map((emoji) => (
        <button
          key={emoji}
          type="button"
          class="button quiet"
          onClick={async () => (await connection.talk({ type: "react", emoji })) && onReacted?.()}
        >
          {emoji}
        </button>
      ))}
    </div>
  );
}

/** For whoever watches a round: the reactions at one tap, and everybody's floating up. */
export function Cheering({ connection }: Props) {
  return (
    <>
      <ReactionBar connection={connection} />
      {connection.chat.value.some((line) => line.reaction) && <Floating connection={connection} />}
    </>
  );
}
