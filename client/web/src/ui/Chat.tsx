import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RoomConnection } from "../net/room";
import type { ChatLine, ClientMessage } from "../wire";
import type { Tagged } from "./namesakes";
import { complain } from "./toast";
import "./chat.css";

const REACTIONS = ["👏", "🔥", "😂", "😱", "🤔", "🍀"] as const;
const LINE_LENGTH = 300;
const NEAR_END_PX = 40;

/** The room's chat, for a seat or a spectator. It fills the height it is given. */
export function Chat({ connection, onSent }: { connection: RoomConnection; onSent?: () => void }) {
  const lines = connection.chat.value;
  const [draft, setDraft] = useState("");
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines]);

  function talk(message: ClientMessage): void {
    following.current = true;
    connection.talk(message).then(onSent, complain);
  }
  function onSubmit(event: Event): void {
    event.preventDefault();
    if (draft.trim()) talk({ type: "say", text: draft });
    setDraft("");
  }
  const silenced = connection.role === "watch" && !connection.lobby.value?.settings.spectator_chat;

  return (
    <section class="chat" aria-label="Chat">
      <div
        ref={log}
        class="chat-log"
        role="log"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget: box }) => {
          following.current = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
        }}
      >
        {lines.map((line) => (
          <Line key={line.id} line={line} connection={connection} />
        ))}
        {!lines.length && <p class="muted">Nobody has said anything yet.</p>}
      </div>
      {silenced ? (
        <p class="muted small">The host has turned off spectators' chat.</p>
      ) : (
        <>
          <div class="reactions">
            {REACTIONS.map((emoji) => (
              <button
                key={emoji}
                type="button"
                class="button quiet"
                onClick={() => talk({ type: "react", emoji })}
              >
                {emoji}
              </button>
            ))}
          </div>
          <form class="row" onSubmit={onSubmit}>
            <input
              class="input"
              aria-label="Message"
              placeholder="Say something"
              autocomplete="off"
              maxLength={LINE_LENGTH}
              value={draft}
              onInput={(event) => setDraft(event.currentTarget.value)}
            />
            <button type="submit" class="button">
              Send
            </button>
          </form>
        </>
      )}
    </section>
  );
}

/** A spectator has no seat to be muted from, so the host does it from their line. */
function Line({ line, connection }: { line: Tagged<ChatLine>; connection: RoomConnection }) {
  const { player, name, tag, text, spectator, reaction } = line;
  const muted = connection.lobby.value?.muted.includes(player);
  return (
    <p data-reaction={reaction}>
      <bdi class="chat-name">{name}</bdi> {tag && <span class="name-tag">#{tag} </span>}
      {spectator && <span class="tag">watching</span>} <bdi class="chat-text">{text}</bdi>{" "}
      {spectator && connection.isHost.value && (
        <button
          type="button"
          class="tag"
          onClick={() => connection.send({ type: "mute", player, muted: !muted })}
        >
          {muted ? "Unmute" : "Mute"}
        </button>
      )}
    </p>
  );
}
