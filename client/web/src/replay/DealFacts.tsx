import { capitalised } from "../ui/format";
import type { Record as RoundRecord } from "../wire";
import { replayPath } from "./paths";

export function DealFacts({ record }: { record: RoundRecord }) {
  const { id, grade, known, seed, deck_hash, proof, rules } = record;
  const played = new Date(record.started_at);
  return (
    <section class="panel">
      <h2>The deal</h2>
      <div class="row">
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
        <dd>{played.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</dd>
        <dt>Seed</dt>
        <dd>{seed ? <code>{seed}</code> : "None: the deck was typed"}</dd>
        <dt>Hash</dt>
        <dd>
          <code>{deck_hash}</code>
        </dd>
      </dl>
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
        The hash was announced before the deal. <code>canfield-race verify</code> checks the
        download against it.
      </p>
    </section>
  );
}
