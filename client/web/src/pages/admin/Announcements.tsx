import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { dateAndTime, sentences } from "../../language/format";
import { language } from "../../language/i18n";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { Failure, useAction } from "../../widgets/action";
import type { DeliveryFailure } from "../../wire";

const ROUTE = "/api/admin/groups/{group_id}/announcements";

/** Where a group's news is posted. */
export function Announcements({ group }: { group: string }) {
  const [url, setUrl] = useState("");
  const [changes, setChanges] = useState(0);
  const path = { group_id: group };
  const { answer } = useAnswer(() => request("GET", ROUTE, { path }), [changes]);
  const service = answer?.service;
  const change = useAction(async () => {
    if (service) await request("DELETE", ROUTE, { path });
    else await request("PUT", ROUTE, { path, body: { url, language: language() } });
    setUrl("");
    setChanges((count) => count + 1);
  });
  if (!answer) return null;
  return (
    <form class="panel stack" onSubmit={change.run}>
      <h2>{t`The group's chat`}</h2>
      {service ? (
        <p role="status">{t`The group's news is posted to ${service}.`}</p>
      ) : (
        <label class="field">
          <span>{t`The chat's address`}</span>
          <input
            class="input"
            required
            autocomplete="off"
            autocapitalize="none"
            inputMode="url"
            value={url}
            onInput={(event) => setUrl(event.currentTarget.value)}
          />
          <small class="muted">
            {t`A Discord or Slack webhook, or any address that Apprise takes. Posts will be in the language of this page.`}
          </small>
        </label>
      )}
      <Failure of={change} />
      <button type="submit" class="button" aria-disabled={change.busy}>
        {service ? t`Stop posting` : t`Post the group's news there`}
      </button>
      <DeliveryFailures group={group} key={changes} />
    </form>
  );
}

function inWords({ service, group_name: group, at, tries, status }: DeliveryFailure): string {
  const when = dateAndTime(at);
  return sentences(
    group
      ? t`Posts for ${group} are not reaching ${service}.`
      : t`Notifications are not reaching ${service}.`,
    t`${plural(tries, { one: "# try has", other: "# tries have" })} failed, the last on ${when}.`,
    !!status && t`It answered with error ${status}.`,
  );
}

/** All of them, or one group's. It shows nothing while all is well. */
export function DeliveryFailures({ group }: { group?: string }) {
  const { answer } = useAnswer(() => request("GET", "/api/admin/delivery-failures"), []);
  return (
    <>
      {answer?.failures
        .filter((failure) => !group || failure.group === group)
        .map((failure) => (
          <p class="caution" key={failure.group ?? failure.service}>
            {inWords(failure)}
          </p>
        ))}
    </>
  );
}
