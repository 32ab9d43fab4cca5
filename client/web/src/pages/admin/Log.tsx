import { t } from "@lingui/core/macro";
import { dateAndTime } from "../../language/format";
import { inline } from "../../language/inline";
import { fullName, toldApart, withTags } from "../../language/names";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { Listed } from "../../widgets/Listed";
import { Pager } from "../../widgets/Pager";
import type { LoggedDeed } from "../../wire";
import { Loaded, Section } from "./Section";
import { PAGE_ROWS, useOffset } from "./useQuery";

function inWords(deed: LoggedDeed): string {
  const [name = ""] = withTags(deed.player ? [deed.player] : []).map(fullName);
  const group = deed.group ? inline(deed.group) : t`a group that has ended`;
  const sentences: Record<LoggedDeed["action"], string> = {
    first_admin: t`${name} became the first admin`,
    appoint: t`${name} was made an admin`,
    dismiss: t`${name} is no longer an admin`,
    link: t`A sign-in link was made for ${name}`,
    rename: t`${name} was renamed`,
    free_name: t`${name} may choose their name again`,
    ban: t`${name} was banned`,
    lift_ban: t`The ban on ${name} was lifted`,
    strike: t`A result by ${name} was struck`,
    lift_strike: t`A result by ${name} counts again`,
    merge: t`Another player was merged into ${name}`,
    delete: t`A player was deleted`,
    change_owner: t`${name} was made the owner of ${group}`,
    end_invitations: t`All invitations were ended`,
    stop_passphrase: t`The passphrase was stopped`,
    set_chat: t`A chat was set for ${group}`,
    remove_chat: t`The chat of ${group} was removed`,
    close_report: t`A report about ${name} was closed`,
    back_up: t`A backup was asked for`,
    download_backup: t`A backup was downloaded`,
  };
  return sentences[deed.action];
}

function whoAndWhen({ by, at }: LoggedDeed, page: readonly LoggedDeed[]): string {
  const admins = page.flatMap((deed) => deed.by ?? []);
  const [name] = toldApart(by ? [by] : [], admins).map(fullName);
  return `${name ? t`By ${name}` : t`On the command line`} · ${dateAndTime(at)}`;
}

export function Log() {
  const [offset, setOffset] = useOffset();
  const log = useAnswer(
    () => request("GET", "/api/admin/log", { query: { offset, limit: PAGE_ROWS } }),
    [offset],
  );
  return (
    <Section title={t`What admins did`}>
      <Loaded of={log}>
        {({ deeds, total }) => (
          <>
            <section class="panel">
              {total === 0 && <p class="muted">{t`Nothing yet.`}</p>}
              <ul class="listing plain-list">
                {deeds.map((deed) => (
                  <Listed key={deed.at} heading={inWords(deed)} note={whoAndWhen(deed, deeds)} />
                ))}
              </ul>
            </section>
            <Pager offset={offset} size={PAGE_ROWS} total={total} onChange={setOffset} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
