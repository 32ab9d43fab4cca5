import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { loadCourtPictures } from "../table/courts";
import { Frame } from "../ui/Frame";
import { Cards, Figure, Opening } from "./Figures";
import "./rules.css";

export function Rules() {
  useEffect(loadCourtPictures, []);
  return (
    <Frame title="How to play">
      <article class="rules">
        <h1>How to play Canfield</h1>
        <p class="rules-lead">
          Move all 52 cards up to the four foundations. In a race, everyone has the same deal, and
          the most cards wins.
        </p>
        <Opening />

        <Rule
          title="Foundations start at the base"
          figure={
            <Figure caption="With a Jack as the base, the Ace comes fourth.">
              <Cards cards="JH QH KH AH 2H" />
            </Figure>
          }
        >
          One card is dealt to a foundation, and its rank is the <b>base</b> for all four. Each
          foundation climbs from the base in one suit, going round from King to Ace. A card that is
          up stays up.
        </Rule>
        <Rule
          title="Columns go down, red on black"
          figure={
            <Figure caption="Columns go round too: a King sits on an Ace.">
              <Cards cards="9S 8D 7C" down />
              <Cards cards="2H AC KD" down />
            </Figure>
          }
        >
          A card goes on one that is a rank higher and of the other colour. You can move a column's
          last card, or any card together with all that lie on it.
        </Rule>
        <Rule
          title="Gaps belong to the reserve"
          figure={
            <Figure caption="Only the reserve's top card may fill this gap.">
              <Cards cards="? ? 5D" />
              <span aria-hidden="true">→</span>
              <Cards cards="_" />
            </Figure>
          }
        >
          The <b>reserve</b> has 13 cards, and you see only the top one. It can go to a foundation
          or a column, and it alone can fill an empty column. Once the reserve is gone, a gap takes
          the waste card or cards from another column.
        </Rule>
        <Rule
          title="The stock turns three at a time"
          figure={
            <Figure caption="The 4 of clubs can be played. The others wait.">
              <Cards cards="?" />
              <span aria-hidden="true">→</span>
              <Cards cards="QS 8H 4C" />
            </Figure>
          }
        >
          Tap the <b>stock</b> to turn three cards onto the <b>waste</b>, whose top card you may
          play. When the stock runs out, tap it again to go through the same cards, as often as you
          like.
        </Rule>

        <h2>Racing</h2>
        <ul>
          <li>
            <b>Your score</b> is the most cards you have had on the foundations. Between equal
            scores, the one reached first is ahead.
          </li>
          <li>
            <b>A round closes</b> when every person has won or pressed Finish, when its time is up,
            or a minute after the first person wins. If some are done and the rest make no move for
            a minute, a 20-second countdown closes it. Any move stops that.
          </li>
          <li>
            <b>Undo</b> takes back moves made since you last took a reserve card, so nobody can
            peek. In practice it goes all the way back.
          </li>
          <li>
            <b>Stuck?</b> Press Finish, and your score stands. If the host allows second chances,
            you can also restart the deal while the clock runs.
          </li>
          <li>
            <b>Easy, medium and hard deals</b> can all be won. A random deal comes with no such
            promise.
          </li>
          <li>
            <b>A lost connection</b> or a reload costs you no moves, though they count from when
            they reach the server.
          </li>
        </ul>

        <h2>Playing well</h2>
        <ul>
          <li>Empty the reserve. Given a choice, play its card before the waste's.</li>
          <li>Join columns whenever you can: each gap frees a reserve card.</li>
          <li>
            Taking one waste card shifts every three after it on the next pass. Sometimes it pays to
            leave one.
          </li>
          <li>Before you send a card up, ask whether a column still needs it to build on.</li>
        </ul>
        <p>
          Drag a card, or tap it to make its obvious move. Press <kbd>?</kbd> for the keyboard's
          shortcuts.
        </p>

        <h2>The name</h2>
        <p>
          Richard Canfield ran a casino in Saratoga Springs around 1900. The story goes that he sold
          gamblers a deck for $50 and paid $5 for each card they got up, which is how a room keeps
          its bankroll. In Britain the game is called Demon.
        </p>
        <p class="muted small">
          The court cards' pictures are by Adrian Kennard, who gave them to the public domain (CC0).
        </p>
        <a class="button primary large" href="/">
          Play
        </a>
      </article>
    </Frame>
  );
}

function Rule(props: { title: string; figure: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="rule">
      <div>
        <h2>{props.title}</h2>
        <p>{props.children}</p>
      </div>
      {props.figure}
    </section>
  );
}
