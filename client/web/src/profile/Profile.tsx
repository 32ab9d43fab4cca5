import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { PastMatches } from "../match/OwnMatches";
import { asPlayer, loadSession, player, rename } from "../net/session";
import { useAnswer } from "../net/useAnswer";
import { Frame } from "../ui/Frame";
import { number } from "../ui/format";
import { IconButton } from "../ui/Icon";
import { Loading } from "../ui/Notice";
import { withTags } from "../ui/namesakes";
import { Rename } from "../ui/Rename";
import { Unavailable } from "../ui/Unavailable";
import type { Profile as Figures } from "../wire";
import { Devices } from "./Devices";
import { OwnData } from "./OwnData";
import { Progress } from "./Progress";
import { Bests, PastPractice, PastRounds, Rivals } from "./Records";
import { SignIn } from "./SignIn";
import "./profile.css";

const DOLLARS = {
  style: "currency",
  currency: "USD",
  currencyDisplay: "narrowSymbol",
  maximumFractionDigits: 0,
} as const;

export function Profile() {
  const { answer: profile, refusal } = useAnswer(async () => {
    await loadSession();
    return player.peek() && asPlayer<Figures>("GET", "/players/me/profile");
  }, []);
  if (refusal) return <Unavailable what="profile" refusal={refusal} />;
  if (profile === undefined) return <Loading />;
  return (
    <Frame title={t`Your profile`}>
      {profile ? (
        <div class="stack">
          <Headline {...profile} player={player.value ?? profile.player} />
          <div class="room">
            <div class="stack">
              <Progress
                title={t`Progress`}
                rows={profile.progress}
                note={t`Races, dailies and challenges. Alone, as in the daily, only all 52 cards are a win.`}
              />
              <Bests bests={profile.bests} />
              <Rivals rivals={profile.rivals} />
              <PastMatches />
              <PastRounds />
              <Progress
                title={t`Practice`}
                rows={profile.practice}
                note={t`Practice counts nowhere else. A run is won with all 52 cards.`}
              />
              {profile.practice.length > 0 && <PastPractice />}
            </div>
            <div class="stack">
              <Devices />
              <OwnData />
            </div>
          </div>
        </div>
      ) : (
        <Stranger />
      )}
    </Frame>
  );
}

function Headline({ player: { id, name }, ...profile }: Figures) {
  const [renaming, setRenaming] = useState(false);
  const [own] = withTags([{ player: id, name }], profile.rivals);
  const figures = [
    [t`Day streak`, profile.streak],
    [t`Best streak`, profile.best_streak],
    [t`Rounds`, profile.rounds],
    [t`Wins`, profile.wins],
    [
      t({
        message: "All 52 up",
        comment: "How many rounds ended with all cards on the foundations.",
      }),
      profile.completed,
    ],
    [
      t({ message: "Bankroll", comment: "A balance of play money." }),
      number(profile.bankroll, DOLLARS).replace("-", "−"),
    ],
  ];
  return (
    <section class="felt on-felt banner stack">
      <div class="profile-name">
        <h1>
          <bdi>{name}</bdi> <span class="name-tag">#{own?.tag}</span>
        </h1>
        <IconButton icon="pencil" label={t`Change your name`} onClick={() => setRenaming(true)} />
      </div>
      <dl class="profile-figures figures">
        {figures.map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <p class="muted small">
        {t`The bankroll is play money: a deal costs $50, and each card up pays $5. Only you see this page.`}
      </p>
      {renaming && <Rename name={name} save={rename} onClose={() => setRenaming(false)} />}
    </section>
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
        <SignIn />
      </section>
    </div>
  );
}
