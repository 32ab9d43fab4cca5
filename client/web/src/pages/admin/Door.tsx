import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { toast } from "../../browser/toast";
import { dateAndTime } from "../../language/format";
import { fullName, toldApart } from "../../language/names";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { Ask } from "../../widgets/Ask";
import type { Newcomer } from "../../wire";
import { arrivalInWords } from "./arrival";
import { Loaded, Row, Section } from "./Section";

export function Door() {
  const [changes, setChanges] = useState(0);
  const door = useAnswer(() => request("GET", "/api/admin/door"), [changes]);
  return (
    <Section title={t`The door`}>
      <Loaded of={door}>
        {(answer) => (
          <>
            {answer.private ? (
              <WaysIn stopped={answer.passphrase_stopped} onStop={() => setChanges(changes + 1)} />
            ) : (
              <section class="panel stack">
                <p>{t`This server is open: anyone who has its address can come in.`}</p>
                <HowToSetPassphrase />
              </section>
            )}
            <h2>{t`Who came in lately`}</h2>
            <Newcomers newcomers={answer.newcomers} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function WaysIn({ stopped, onStop }: { stopped: boolean; onStop: () => void }) {
  const [asking, setAsking] = useState<"invitations" | "passphrase" | null>(null);
  const onClose = () => setAsking(null);
  async function endInvitations(): Promise<void> {
    await request("DELETE", "/api/admin/door/invitations");
    toast(t`All invitations were ended`);
  }
  return (
    <section class="panel stack">
      <p>
        {stopped
          ? t`The passphrase is stopped. To let someone in, send them the link to a new room, or a group's invitation.`
          : t`A newcomer needs the passphrase, or an invitation from any player.`}
      </p>
      {stopped && <HowToSetPassphrase />}
      <button type="button" class="button danger" onClick={() => setAsking("invitations")}>
        {t`End all invitations`}
      </button>
      {!stopped && (
        <button type="button" class="button danger" onClick={() => setAsking("passphrase")}>
          {t`Stop the passphrase`}
        </button>
      )}
      {asking === "invitations" && (
        <Ask
          title={t`End all invitations?`}
          yes={t`End them`}
          look="danger"
          onYes={endInvitations}
          onClose={onClose}
        >
          {t`The room links and group links that exist now will never let a newcomer in again. Players stay, and can make new ones, so first ban anyone who shouldn't be here. Each group's owner is asked to make a new link.`}
        </Ask>
      )}
      {asking === "passphrase" && (
        <Ask
          title={t`Stop the passphrase?`}
          yes={t`Stop it`}
          look="danger"
          onYes={() => request("DELETE", "/api/admin/door/passphrase").then(onStop)}
          onClose={onClose}
        >
          {t`It will never let anyone in again. Players stay, and invitations still work. A new passphrase can't be set here, but only on the computer that runs the server.`}
        </Ask>
      )}
    </section>
  );
}

function HowToSetPassphrase() {
  return (
    <p class="muted small">
      <Trans>
        For a new passphrase, whoever runs the server's computer puts it in{" "}
        <code>CANFIELD_PASSPHRASE</code> and restarts the server. Players stay, and earlier
        invitations end.
      </Trans>
    </p>
  );
}

function Newcomers({ newcomers }: { newcomers: readonly Newcomer[] }) {
  if (!newcomers.length) return <p class="empty muted">{t`Nobody has come in lately.`}</p>;
  return (
    <ul class="panel admin-rows">
      {toldApart(newcomers).map((each) => (
        <Row
          key={each.player}
          href={`/admin/players/${each.player}`}
          heading={
            <>
              {fullName(each)} {each.banned && <span class="tag">{t`banned`}</span>}
            </>
          }
          note={`${arrivalInWords(each.arrival)} · ${dateAndTime(each.arrival.at)}`}
        />
      ))}
    </ul>
  );
}
