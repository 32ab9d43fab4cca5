import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { replayPath } from "../../browser/paths";
import { dayName, localTime } from "../../language/days";
import { gradeName, variantTag } from "../../language/deals";
import { dateAndTime } from "../../language/format";
import type { RoundRecord } from "../../parts/replay/timeline";
import { Fold } from "../../widgets/Fold";
import type { Record as OpenRecord } from "../../wire";

export function DealFacts({ record }: { record: RoundRecord }) {
  const { grade, known, seed, deck_hash, rules } = record;
  const day = record.day && dayName(record.day);
  const opening = localTime(record.opens_at ?? 0);
  const variant = variantTag(rules.variant);
  return (
    <Fold
      title={t`The deal`}
      note={[day, variant, grade && gradeName(grade)].filter(Boolean).join(" · ")}
    >
      <div class="row">
        {day && <span class="tag">{t`Daily of ${day}`}</span>}
        {variant && <span class="tag brass">{variant}</span>}
        {grade && <span class="tag good">{gradeName(grade)}</span>}
        <span class={known ? "tag brass" : "tag"}>{known ? t`Known deal` : t`Fresh deal`}</span>
        {rules.undo === "unlimited" ? (
          <span class="tag brass">{t`Practice`}</span>
        ) : (
          rules.restart && <span class="tag brass">{t`Second chances`}</span>
        )}
      </div>
      {known && (
        <p class="muted small">{t`It was typed or played before, so a racer may have known it.`}</p>
      )}
      <dl class="deal-facts small">
        <dt>{t({ message: "Played", context: "before a date" })}</dt>
        <dd>{dateAndTime(record.started_at)}</dd>
        <dt>{t({ message: "Seed", comment: "The text that a deal is shuffled from." })}</dt>
        <dd>
          {seed ? <code>{seed}</code> : record.deck ? t`None: the deck was typed` : t`Still secret`}
        </dd>
        <dt>{t({ message: "Hash", comment: "The deck's checksum." })}</dt>
        <dd>
          <code>{deck_hash}</code>
        </dd>
      </dl>
      {record.deck ? (
        <Evidence record={record} />
      ) : (
        <p class="muted small">
          {record.deal
            ? t`Others can still play this deal. Its replays open when it closes.`
            : t`The seed, the winning line and the download open on ${opening}, when nobody can play this daily any more.`}
        </p>
      )}
    </Fold>
  );
}

function Evidence({ record: { id, proof } }: { record: OpenRecord }) {
  return (
    <>
      <div class="row">
        {proof && (
          <a class="button" href={replayPath(id, { line: "winning" })}>
            {t`Watch a winning line`}
          </a>
        )}
        <a class="button" href={`/api/records/${id}`} download={`canfield-${id}.json`}>
          {t`Download JSON`}
        </a>
      </div>
      <p class="muted small">
        <Trans>
          The hash was announced before the deal. <code>canfield-race verify --hash</code> checks
          the downloaded deck against it, and <code>--against</code> compares the rest with this
          server.
        </Trans>
      </p>
    </>
  );
}
