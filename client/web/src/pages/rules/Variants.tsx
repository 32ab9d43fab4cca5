import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect } from "preact/hooks";
import { variantTitle } from "../../language/deals";
import { CardRow, Figure, Rule } from "./Figures";

export function Variants() {
  // This page is drawn after the browser has looked for the link's anchor.
  useEffect(() => document.getElementById(location.hash.slice(1))?.scrollIntoView(), []);
  return (
    <>
      <h2>{t`Variants`}</h2>
      <p>{t`The rules above are the standard game, which the daily and quick races use. A room's host can choose one of these instead, and so can you in practice.`}</p>
      <Rule
        id="draw-one"
        title={variantTitle("draw-one")}
        figure={
          <Figure caption={t`Every card of the stock gets its turn.`}>
            <CardRow cards="?" />
            <span aria-hidden="true">→</span>
            <CardRow cards="4C" />
          </Figure>
        }
      >
        <Trans>
          The stock turns <b>one card at a time</b>, as often as you like. Far more deals come out,
          so this is the one to start with.
        </Trans>
      </Rule>
      <Rule
        id="classic"
        title={variantTitle("classic")}
        figure={
          <Figure caption={t`The 7 can move, or all three. The 8 can't move without the 9.`}>
            <CardRow cards="9S 8D 7C" down />
          </Figure>
        }
      >
        <Trans>
          The stock turns three at a time. Move a column's <b>last card or the whole column</b>,
          never a part. <b>A gap fills itself</b> from the reserve, so in a race the move that made
          it can't be undone. Once the reserve is gone, a gap takes anything that may move.
        </Trans>
      </Rule>
      <Rule
        id="rainfall"
        title={variantTitle("rainfall")}
        figure={
          <Figure caption={t`After the last pass, the waste stays as it lies.`}>
            <CardRow cards="_" />
            <CardRow cards="4C" />
          </Figure>
        }
      >
        <Trans>
          Columns and gaps are as in Classic. The stock turns one card at a time, for{" "}
          <b>three passes only</b>, and shows which pass you are on. The waste's top card can still
          be played after the last, and then the one under it.
        </Trans>
      </Rule>
    </>
  );
}
