import { t } from "@lingui/core/macro";
import { navigate } from "../../browser/router";
import { toast } from "../../browser/toast";
import { fullName, toldApart, withTags } from "../../language/names";
import { request } from "../../net/api";
import { recheckSession } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Failure, useAction } from "../../widgets/action";
import type { PlayerFacts } from "../../wire";
import { belongings } from "./dialogs";
import { NameAndMarks, PlayerSearch } from "./Players";
import { Loaded, Section } from "./Section";

const pathOf = (who: PlayerFacts, into: PlayerFacts) =>
  `/admin/players/${who.player}/merge-${into.player}`;

/** Without `into` it asks who else `who` is, and with it shows what merging would do. */
export function Merge({ who, into }: { who: PlayerFacts; into: string }) {
  const name = fullName(who);
  return (
    <Section title={t`Merge`} up={[`/admin/players/${who.player}`, who.name]}>
      {into ? (
        <Chosen key={into} who={who} into={into} />
      ) : (
        <>
          <p>{t`Which other player is the same person as ${name}?`}</p>
          <PlayerSearch pathOf={(other) => pathOf(who, other)} without={who.player} />
        </>
      )}
    </Section>
  );
}

function Chosen({ who, into }: { who: PlayerFacts; into: string }) {
  const other = useAnswer(
    () => request("GET", "/api/admin/players/{player_id}", { path: { player_id: into } }),
    [],
  );
  return <Loaded of={other}>{(stays) => <Plan goes={who} stays={stays} />}</Loaded>;
}

function Plan({ goes, stays }: { goes: PlayerFacts; stays: PlayerFacts }) {
  const name = fullName(toldApart([stays], [goes])[0] ?? stays);
  const merging = useAction(async () => {
    const [path, body] = [{ player_id: goes.player }, { into: stays.player }];
    const after = await request("POST", "/api/admin/players/{player_id}/merge", { path, body });
    await recheckSession();
    if (!after.merging) toast(t`They are now one player: ${name}.`);
    navigate(`/admin/players/${stays.player}`, { replace: true });
  });
  if (goes.player === stays.player) return <p>{t`They are now one player: ${name}.`}</p>;
  return (
    <section class="panel stack">
      {withTags([goes, stays]).map((who, place) => (
        <div key={who.player}>
          <h2>{place ? t`Stays` : t`Goes`}</h2>
          <p>
            <NameAndMarks who={who} />
          </p>
          <p class="muted small">{belongings(who)}</p>
        </div>
      ))}
      <button
        type="button"
        class="button"
        onClick={() => navigate(pathOf(stays, goes), { replace: true })}
      >
        {t`Keep the other name`}
      </button>
      <p>
        {t`All results, groups and devices will belong to ${name}. Where both played the same deal, the earlier attempt counts. This can't be undone.`}
      </p>
      {goes.admin !== stays.admin && (
        <p class="caution">{t`One of them is an admin, so every device of both will be an admin's.`}</p>
      )}
      <Failure of={merging} />
      <button
        type="button"
        class="button danger"
        aria-disabled={merging.busy}
        onClick={merging.run}
      >
        {t`Merge for good`}
      </button>
    </section>
  );
}
