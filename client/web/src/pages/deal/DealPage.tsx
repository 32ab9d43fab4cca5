import { t } from "@lingui/core/macro";
import { asPlayer } from "../../net/session";
import { DealView } from "../../parts/deal/DealView";
import { dealTitle, useDeal } from "../../parts/deal/useDeal";
import { EnterButton } from "../../parts/entry/EnterButton";
import { Frame } from "../../parts/frame/Frame";
import { Unavailable } from "../../parts/frame/Unavailable";
import { ChatAppNotice } from "../../parts/player/Elsewhere";
import { PlayedBefore } from "../../parts/player/SignIn";
import { Loading, Notice } from "../../widgets/Notice";

const OUTSIDERS = ["no_such_deal", "unknown_player"];

export function DealPage({ id }: { id: string }) {
  const { answer: deal, refusal } = useDeal(id);
  if (OUTSIDERS.includes(refusal?.code ?? "")) {
    return (
      <Frame title={t`Group deal`}>
        <ChatAppNotice to={`/deals/${id}`} />
        <Notice
          title={t`This deal is for a group's members`}
          text={t`Ask a member for its invitation link.`}
        >
          <PlayedBefore to={`/deals/${id}`} />
        </Notice>
      </Frame>
    );
  }
  if (!deal) return refusal ? <Unavailable what="page" refusal={refusal} /> : <Loading />;
  const play = (
    <EnterButton
      label={deal.running ? t`Resume your attempt` : t`Play this deal`}
      ask={() => asPlayer("POST", "/api/deals/{deal_id}/attempt", { path: { deal_id: id } })}
    />
  );
  return (
    <Frame title={dealTitle(deal)}>
      <DealView deal={deal} play={play} />
    </Frame>
  );
}
