import { t } from "@lingui/core/macro";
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
      <IconButton icon="menu" label={t`Menu`} onClick={() => setOpen(true)} />
      {open && (
        <Dialog
          title={solo ? t`This game` : roundName(room, connection.match.value)}
          onClose={() => setOpen(false)}
        >
          <div class="row filled">
            {!solo && (
              <CopyButton text={linkTo(roomPath(connection.code))} label={t`Copy invitation`} />
            )}
            <WatchLinks {...seated} />
            <a
              class="button"
              href={rulesPath(room.deal?.rules.variant)}
              target="_blank"
              rel="noopener"
            >
              {t`Rules`}
            </a>
            {onRestart && (
              <button type="button" class="button" onClick={closing(onRestart)}>
                {t({ message: "Restart", comment: "Button: start the same deal over." })}
              </button>
            )}
            <button type="button" class="button danger" onClick={closing(onLeave)}>
              {t({ message: "Leave", comment: "Button: leave the room." })}
            </button>
          </div>
          <ElsewhereButton to={roomPath(connection.code)} label={t`Continue on another device`} />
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
