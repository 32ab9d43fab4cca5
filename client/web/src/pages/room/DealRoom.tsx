import { t } from "@lingui/core/macro";
import type { Seated } from "../../net/seated";
import { DealView } from "../../parts/deal/DealView";
import { useDeal } from "../../parts/deal/useDeal";
import { Unavailable } from "../../parts/frame/Unavailable";
import { RoomFrame } from "../../room/RoomFrame";
import { Loading } from "../../widgets/Notice";

/** The room of one member's attempt at a group's deal, before the cards and after them. */
export function DealRoom(seated: Seated) {
  const { connection, room, lobby } = seated;
  const result = room.phase === "results" ? connection.standing.value : null;
  const { answer: deal, refusal } = useDeal(room.group_deal ?? "", result?.player);
  if (!deal) return refusal ? <Unavailable what="page" refusal={refusal} /> : <Loading />;
  const play = (
    <div class="stack">
      <p>{t`It is spent when the cards appear, and the clock runs on if you close the page.`}</p>
      <button
        type="button"
        class="button gold large"
        disabled={!!lobby.starting || connection.isPending("start")}
        onClick={() => connection.send({ type: "start" })}
      >
        {t`Deal the cards`}
      </button>
    </div>
  );
  return (
    <RoomFrame {...seated} title={t`Group deal`}>
      <DealView deal={deal} play={play} result={result} />
    </RoomFrame>
  );
}
