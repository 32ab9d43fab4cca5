import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { number } from "../../language/format";
import { toldApart } from "../../language/names";
import { asPlayer, isAdmin, loadSession, player, rename } from "../../net/session";
import { useAnswer } from "../../net/useAnswer";
import { Frame } from "../../parts/frame/Frame";
import { Unavailable } from "../../parts/frame/Unavailable";
import { PastMatches } from "../../parts/match/OwnMatches";
import { NotificationsFold } from "../../parts/player/Notifications";
import { SignInForm } from "../../parts/player/SignIn";
import { RenameDialog } from "../../parts/player/YourName";
import { IconButton } from "../../widgets/Icon";
import { Loading } from "../../widgets/Notice";
import type { Profile } from "../../wire";
import { Devices } from "./Devices";
import { OwnData } from "./OwnData";
import { Progress } from "./Progress";
import { Bests, PastPractice, PastRounds, Rivals } from "./Records";

const DOLLARS = {
  style: "currency",
  currency: "USD",
  currencyDisplay: "narrowSymbol",
  maximumFractionDigits: 0,
} as const;

export function ProfilePage() {
  const { answer: profile, refusal } = useAnswer(async () => {
    await loadSession();
    return player.peek() && asPlayer("GET", "/api/players/me/profile");
  }, []);
  if (refusal) return <Unavailable what="profile" refusal={refusal} />;
  if (profile === undefined) return <Loading />;
  return (
    <Frame title={t`Your profile`}>
      {profile ? (
        <div class="stack">
          <Headline {...profile} player={player.value ?? profile.player} />
          {isAdmin.value && (
            <a class="button primary large" href="/admin">
              {t`Look after the server`}
            </a>
          )}
          <div class="room">
            <div class="stack">
              <Rivals rivals={profile.rivals} />
              <div class="panel folds">
                <PastRounds />
                <PastMatches />
                <Bests bests={profile.bests} />
                <Progress
                  title={t`Progress`}
                  rows={profile.progress}
                  note={t`Races, dailies and challenges. Alone, as in the daily, only all 52 cards are a win.`}
                >
                  <RarerFigures {...profile} />
                </Progress>
                <Progress
                  title={t`Practice`}
                  rows={profile.practice}
                  note={t`Practice counts nowhere else. A run is won with all 52 cards.`}
                />
                {profile.practice.length > 0 && <PastPractice />}
              </div>
            </div>
            <div class="stack">
              <div class="panel folds">
                <NotificationsFold />
                <Devices />
                <OwnData />
              </div>
            </div>
          </div>
        </div>
      ) : (
        <Stranger />
      )}
    </Frame>
  );
}

function Headline({ player: { id, name }, ...profile }: Profile) {
  const [renaming, setRenaming] = useState(false);
  const emoji = player.value?.emoji;
  const [own] = toldApart([{ player: id, name }], profile.rivals);
  const figures = [
    [t`Day streak`, profile.streak],
    [t`Rounds`, profile.rounds],
    [t`Wins`, profile.wins],
  ];
  return (
    <section class="felt on-felt banner stack">
      <div class="profile-name">
        <h1>
          {emoji && <span aria-hidden="true">{emoji} </span>}
          <bdi>{name}</bdi> {own?.tag && <span class="name-tag">#{own.tag}</span>}
        </h1>
        <IconButton
          icon="pencil"
          label={t`Change your name or emoji`}
          onClick={() => setRenaming(true)}
        />
      </div>
      {profile.rounds ? (
        <FigureRow figures={figures} />
      ) : (
        <p>
          <Trans>
            Your races and <a href="/daily">dailies</a> will show here.
          </Trans>
        </p>
      )}
      {renaming && <RenameDialog name={name} save={rename} onClose={() => setRenaming(false)} />}
    </section>
  );
}

function RarerFigures({ best_streak, completed, bankroll }: Profile) {
  const figures = [
    [t`Best streak`, best_streak],
    [
      t({
        message: "All 52 up",
        comment: "How many rounds ended with all cards on the foundations.",
      }),
      completed,
    ],
    [
      t({ message: "Bankroll", comment: "A balance of play money." }),
      number(bankroll, DOLLARS).replace("-", "−"),
    ],
  ];
  return (
    <>
      <FigureRow figures={figures} />
      <p class="muted small">{t`The bankroll is play money: a deal costs $50, and each card up pays $5.`}</p>
    </>
  );
}

function FigureRow({ figures }: { figures: (string | number)[][] }) {
  return (
    <dl class="profile-figures figures">
      {figures.map(([label, figure]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

function Stranger() {
  return (
    <div class="room" data-solo="true">
      <section class="felt on-felt banner stack">
        <h1>{t`Your profile starts with your first game`}</h1>
        <p>{t`There is no sign-up. This browser will keep your name, streak and replays.`}</p>
        <a class="button gold large" href="/daily">
          {t`Play the daily`}
        </a>
      </section>
      <section class="panel stack">
        <h2>{t`Played here before?`}</h2>
        <SignInForm />
      </section>
    </div>
  );
}
