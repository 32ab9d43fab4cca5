import { localTime } from "../daily/days";
import { variantTag } from "../engine/variants";
import { capitalised, dateAndTime } from "../ui/format";
import type { Record as OpenRecord } from "../wire";
import { replayPath } from "./paths";
import type { RoundRecord } from "./timeline";

export function DealFacts({ record }: { record: RoundRecord }) {
  const { grade, known, seed, deck_hash, rules } = record;
  const variant = variantTag(rules.variant);
  return (
    <section class="panel">
      <h2>The deal</h2>
      <div class="row">
        {record.day && <span class="tag">Daily of {record.day}</span>}
        {variant && <span class="tag brass">{variant}</span>}
        {grade && <span class="tag good">{capitalised(grade)}</span>}
        <span class={known ? "tag brass" : "tag"}>{known ? "Known deal" : "Fresh deal"}</span>
        {rules.undo === "unlimited" ? (
          <span class="tag brass">Practice</span>
        ) : (
          rules.restart && <span class="tag brass">Second chances</span>
        )}
      </div>
      {known && (
        <p class="muted small">It was typed or played before, so a racer may have known it.</p>
      )}
      <dl class="deal-facts small">
        <dt>Played</dt>
        <dd>{dateAndTime(record.started_at)}</dd>
        <dt>Seed</dt>
        <dd>
          {seed ? <code>{seed}</code> : record.deck ? "None: the deck was typed" : "Still secret"}
        </dd>
        <dt>Hash</dt>
        <dd>
          <code>{deck_hash}</code>
        </dd>
      </dl>
      {record.deck ? (
        <Evidence record={record} />
      ) : (
        <p class="muted small">
          The seed, the review and the download open on {localTime(record.opens_at ?? 0)}, when
          nobody can play this daily any more.
        </p>
      )}
    </section>
  );
}

function Evidence({ record: { id, proof } }: { record: OpenRecord }) {
  return (
    <>
      <div class="row">
        {proof && (
          <a class="button" href={replayPath(id, { line: "winning" })}>
            Watch a winning line
          </a>
        )}
        <a class="button" href={`/api/records/${id}`} download={`canfield-${id}.json`}>
          Download JSON
        </a>
      </div>
      <p class="muted small">
        The hash was announced before the deal. <code>canfield-race verify --hash</code> checks the
        downloaded deck against it, and <code>--against</code> compares the rest with this server.
      </p>
    </>
  );
}
