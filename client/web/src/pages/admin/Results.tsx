import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { shortDayName } from "../../language/days";
import { dateAndTime, scoreText } from "../../language/format";
import { fullName } from "../../language/names";
import { request } from "../../net/api";
import { useAnswer } from "../../net/useAnswer";
import { Failure, useAction } from "../../widgets/action";
import { Listed } from "../../widgets/Listed";
import { Pager } from "../../widgets/Pager";
import type { Named, ResultFacts } from "../../wire";
import { AskStrike } from "./dialogs";
import { Loaded, Section } from "./Section";
import { PAGE_ROWS, useOffset } from "./useQuery";

export function Results({ who }: { who: Named }) {
  const [offset, setOffset] = useOffset();
  const [changes, setChanges] = useState(0);
  const [path, query] = [{ player_id: who.player }, { offset, limit: PAGE_ROWS }];
  const page = useAnswer(
    () => request("GET", "/api/admin/players/{player_id}/results", { path, query }),
    [offset, changes],
  );
  const changed = () => setChanges((count) => count + 1);
  return (
    <Section title={t`Strike a result`} up={[`/admin/players/${who.player}`, fullName(who)]}>
      <Loaded of={page}>
        {({ results, total }) => (
          <>
            <section class="panel">
              <ul class="listing plain-list figures">
                {results.map((result) => (
                  <Result key={result.id} who={who} result={result} onDone={changed} />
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

function Result({ who, result, onDone }: { who: Named; result: ResultFacts; onDone: () => void }) {
  const [asking, setAsking] = useState(false);
  const path = { player_id: who.player, result: result.id };
  const lifting = useAction(() =>
    request("DELETE", "/api/admin/players/{player_id}/results/{result}/strike", { path }).then(
      onDone,
    ),
  );
  return (
    <Listed
      heading={
        <>
          <b>{scoreText(result)}</b>
          {result.struck && <span class="tag">{t`struck`}</span>}
        </>
      }
      note={result.day ? `${t`Daily`} · ${shortDayName(result.day)}` : dateAndTime(result.at)}
    >
      <button
        type="button"
        class="button"
        aria-disabled={lifting.busy}
        onClick={result.struck ? lifting.run : () => setAsking(true)}
      >
        {result.struck ? t`Count it again` : t`Strike`}
      </button>
      <Failure of={lifting} />
      {asking && (
        <AskStrike who={who} result={result.id} onDone={onDone} onClose={() => setAsking(false)} />
      )}
    </Listed>
  );
}
