import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { roomPath, rulesPath } from "../browser/paths";
import { isSolo, type Seated } from "../net/seated";
import { linkTo } from "../net/session";
import { roundName } from "../parts/match/words";
import { ElsewhereButton } from "../parts/player/Elsewhere";
import { Standings } from "../parts/standings/Standings";
import { EndRoundButton } from "../room/EndRoundButton";
import { WatchLinks } from "../room/InvitationPanel";
import { Seats } from "../room/Seats";
import { AccessSettings } from "../room/settings";
import { CopyButton } from "../widgets/CopyButton";
import { Dialog } from "../widgets/Dialog";
import { IconButton } from "../widgets/Icon";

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
              <EndRoundButton {...seated} onEnding={() => setOpen(false)} />
              <AccessSettings {...seated} />
            </>
          )}
          <Standings standings={connection.standings.value} you={room.you} />
          {!solo && <Seats {...seated} />}
        </Dialog>
      )}
    </>
  );
}
