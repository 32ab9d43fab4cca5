import { useState } from "preact/hooks";
import { roundName } from "../../match/words";
import { linkTo } from "../../net/session";
import { ElsewhereButton } from "../../profile/Elsewhere";
import { CopyButton } from "../../ui/CopyButton";
import { Dialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/Icon";
import { Standings } from "../../ui/Standings";
import { roomPath } from "../code";
import { rulesPath } from "../deals";
import { EndRound } from "../EndRound";
import { WatchLinks } from "../Invitation";
import { Seats } from "../Seats";
import { DoorSettings } from "../SettingsPanel";
import { isSolo, type Seated } from "../seated";

interface Props extends Seated {
  onLeave: () => void;
  onRestart?: () => void;
}

/** What a racer needs too seldom to have on screen. */
export function Menu({ onLeave, onRestart, ...seated }: Props) {
  const { connection, room } = seated;
  const [open, setOpen] = useState(false);
  const solo = isSolo(room);
  const closing = (action: () => void) => () => {
    setOpen(false);
    action();
  };
  return (
    <>
      <IconButton icon="menu" label="Menu" onClick={() => setOpen(true)} />
      {open && (
        <Dialog
          title={solo ? "This game" : roundName(room, connection.match.value)}
          onClose={() => setOpen(false)}
        >
          <div class="row filled">
            {!solo && (
              <CopyButton text={linkTo(roomPath(connection.code))} label="Copy invitation" />
            )}
            <WatchLinks {...seated} />
            <a
              class="button"
              href={rulesPath(room.deal?.rules.variant)}
              target="_blank"
              rel="noopener"
            >
              Rules
            </a>
            {onRestart && (
              <button type="button" class="button" onClick={closing(onRestart)}>
                Restart
              </button>
            )}
            <button type="button" class="button danger" onClick={closing(onLeave)}>
              Leave
            </button>
          </div>
          <ElsewhereButton to={roomPath(connection.code)} label="Continue on another device" />
          {!solo && connection.isHost.value && (
            <>
              <EndRound {...seated} onEnding={() => setOpen(false)} />
              <DoorSettings {...seated} />
            </>
          )}
          <Standings standings={connection.standings.value} you={room.you} />
          {!solo && <Seats {...seated} />}
        </Dialog>
      )}
    </>
  );
}
