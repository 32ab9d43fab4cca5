import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { Frame } from "../../parts/frame/Frame";
import { LessonOffer } from "../../parts/lesson/LessonOffer";
import { CardRow, Figure, Opening, Rule } from "./Figures";
import { Variants } from "./Variants";

export function RulesPage() {
  return (
    <Frame title={t`How to play`}>
      <article class="rules">
        <h1>{t`How to play Canfield`}</h1>
        <p class="rules-lead">{t`Move all 52 cards up to the four foundations. In a race, everyone has the same deal, and the most cards wins.`}</p>
        <LessonOffer />
        <Opening />

        <Rule
          title={t`Foundations start at the base`}
          figure={
            <Figure caption={t`With a Jack as the base, the Ace comes fourth.`}>
              <CardRow cards="JH QH KH AH 2H" />
            </Figure>
          }
        >
          <Trans>
            One card is dealt to a foundation, and its rank is the <b>base</b> for all four. Each
            foundation climbs from the base in one suit, going round from King to Ace. A card that
            is up stays up.
          </Trans>
        </Rule>
        <Rule
          title={t`Columns go down, red on black`}
          figure={
            <Figure caption={t`Columns go round too: a King sits on an Ace.`}>
              <CardRow cards="9S 8D 7C" down />
              <CardRow cards="2H AC KD" down />
            </Figure>
          }
        >
          {t`A card goes on one that is a rank higher and of the other colour. You can move a column's last card, or any card together with all that lie on it.`}
        </Rule>
        <Rule
          title={t`Gaps belong to the reserve`}
          figure={
            <Figure caption={t`Only the reserve's top card may fill this gap.`}>
              <CardRow cards="? ? 5D" />
              <span aria-hidden="true">→</span>
              <CardRow cards="_" />
            </Figure>
          }
        >
          <Trans>
            The <b>reserve</b> has 13 cards, and you see only the top one. It can go to a foundation
            or a column, and it alone can fill an empty column. Once the reserve is gone, a gap
            takes the waste card or cards from another column.
          </Trans>
        </Rule>
        <Rule
          title={t`The stock turns three at a time`}
          figure={
            <Figure caption={t`The 4 of clubs can be played. The others wait.`}>
              <CardRow cards="?" />
              <span aria-hidden="true">→</span>
              <CardRow cards="QS 8H 4C" />
            </Figure>
          }
        >
          <Trans>
            Tap the <b>stock</b> to turn three cards onto the <b>waste</b>, whose top card you may
            play. When the stock runs out, tap it again to go through the same cards, as often as
            you like.
          </Trans>
        </Rule>

        <Variants />

        <h2>{t`At the table`}</h2>
        <ul>
          <li>
            <Trans>
              <b>Tap a card</b> to play it, or drag it where you want. Press <kbd>?</kbd> for the
              keyboard's shortcuts.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>If it has two places to go,</b> the card lifts and the places light up. Tap the one
              you want, tap the card again to take a foundation before a column and a column before
              a gap, or tap a column that isn't lit to put it back. A card that no other can need
              goes straight up.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>Hints</b> are for practice. Hint lights the next move of a win, and a tap on the
              lit card plays it. If the game is lost, it says how far to undo, or that the deal
              could never be won. The solver sees the hidden cards, so you may have lost by a fair
              guess.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>Play out the win</b> appears in the reserve's place once drawing and sending cards
              up is sure to reach 52. It makes all those moves at once.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>Options</b> can fill gaps and send safe cards up for you. Neither ever costs you a
              win, though in a race you can't undo a card that they take from the reserve.
            </Trans>
          </li>
        </ul>

        <h2>{t({ message: "Racing", context: "heading in the rules" })}</h2>
        <ul>
          <li>
            <Trans>
              <b>Your score</b> is the most cards you have had on the foundations. Between equal
              scores, the one reached first is ahead.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>A round closes</b> when every person has won or pressed Finish, when its time is
              up, or a minute after the first person wins. If some are done and the rest make no
              move for a minute, a 20-second countdown closes it. Any move stops that. Someone who
              has lost their connection gets three minutes.
            </Trans>{" "}
            {t`The host can allow more time after a win. Whoever is cut off in a race can play their deal out, unranked.`}
          </li>
          <li>
            <Trans>
              <b>Undo</b> takes back moves made since a card last left the reserve, so nobody can
              peek. In practice it goes all the way back.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>Stuck?</b> Once you have been through the stock, you are told if no moves can raise
              your score or turn up a reserve card. You can undo, if that leads to a way on, or
              press Finish, and your score stands.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>Second chances</b> let you restart the deal while the clock runs, with your score
              kept. Private rooms have them unless the host turns them off. A run that restarts
              can't be a personal best.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>Easy, medium and hard deals</b> can all be won. A random deal comes with no such
              promise.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>A lost connection</b> or a closed tab costs you no moves, if you are back before
              the round closes. They count from when they reach the server.
            </Trans>
          </li>
        </ul>

        <h2>{t`Playing well`}</h2>
        <ul>
          <li>
            <Trans>
              <b>Work on the reserve.</b> Its cards are the only ones that you can't look through.
              Given a choice, its card is usually a better play than the waste's.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>Join columns.</b> Moving a whole column onto another opens a gap, and each gap
              frees a reserve card.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>Look through the stock.</b> A pass costs only time. If you take nothing, the next
              pass shows the same cards.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>Shift the threes.</b> Taking one waste card changes which of the later cards come
              up on the next pass. A card taken near the end leaves the earlier threes as they were.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>Keep a card that a column needs.</b> A red 7 that has gone up can't hold a black 6,
              and only Undo brings it back.
            </Trans>
          </li>
          <li>
            <Trans>
              <b>Cash in before you finish.</b> When you are stuck or time is short, send up all
              that will go. Each card counts, whether or not you win the deal.
            </Trans>
          </li>
        </ul>

        <h2>{t`Where it comes from`}</h2>
        <p>{t`The game is English, and in Britain it is still called Demon. Mary Whitmore Jones described it under that name in 1891, as a patience that likes to fail at the last moment.`}</p>
        <p>{t`Its American name is that of Richard Canfield, who owned a casino in Saratoga Springs, New York, around 1900. The story goes that gamblers there bought a deck for $50, or $52, and won $5 for each card they got up. The evidence is thin, and the game in the story may have been Klondike. A room keeps its bankroll that way all the same: $50 a deck, $5 a card.`}</p>
        <p class="muted small">
          <Trans>
            The history follows{" "}
            <a href="https://en.wikipedia.org/wiki/Canfield_(solitaire)">Wikipedia</a> and{" "}
            <a href="http://solitairelaboratory.com/canfield.html">Solitaire Laboratory</a>. The
            court cards' pictures are by Adrian Kennard, who gave them to the public domain (CC0).
          </Trans>
        </p>
        <div class="row">
          <a class="button primary large" href="/">
            {t({ message: "Play", comment: "Start a game." })}
          </a>
          <a class="button large" href="/learn">
            {t`Guided deal`}
          </a>
        </div>
      </article>
    </Frame>
  );
}
