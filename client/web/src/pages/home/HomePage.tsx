import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { isPrivate } from "../../browser/site";
import type { VariantName } from "../../engine/variants";
import type { Grade } from "../../language/deals";
import { createRoom } from "../../net/session";
import { DailyCard } from "../../parts/daily/DailyCard";
import { useToday } from "../../parts/daily/today";
import { GradeChoice, typedDeal, VariantChoice } from "../../parts/entry/DealChoices";
import { type Enter, useEnter } from "../../parts/entry/EnterButton";
import { JoinForm } from "../../parts/entry/JoinForm";
import { askForBots, askForQuickRace } from "../../parts/entry/rivals";
import { Frame } from "../../parts/frame/Frame";
import { lazy } from "../../parts/frame/lazy";
import { LessonOffer } from "../../parts/lesson/LessonOffer";
import { PlayedBefore } from "../../parts/player/SignIn";
import { YourName } from "../../parts/player/YourName";
import { CardFace } from "../../parts/table/CardFace";
import { Dialog } from "../../widgets/Dialog";
import { draft, typingInto } from "../../widgets/draft";
import { Icon, type IconName } from "../../widgets/Icon";
import { Loading } from "../../widgets/Notice";
import { Challenges } from "./Challenges";
import { OwnRoomList, useOwnRooms } from "./OwnRoomList";
import { PublicRooms, usePublicRooms } from "./PublicRooms";
import { useHome } from "./useHome";

const People = lazy(async () => (await import("./People")).People);

const HAND = ["TS", "9H", "8C", "7D", "6S"];

export function HomePage() {
  const [enter, busy] = useEnter();
  const [practising, setPractising] = useState(false);
  const rooms = useOwnRooms();
  const daily = <DailyCard today={useToday().answer} />;
  const { home, choose, expected } = useHome();
  const listed = usePublicRooms();
  // On a private server, nobody would come to a quick race that isn't already gathering.
  const quick = !isPrivate || listed?.some(({ kind, open }) => kind === "quick" && open);
  const waysBack = <OwnRoomList rooms={rooms.filter(({ racing }) => !racing)} />;
  useEffect(() => void (expected && People.preload()), []);
  if (expected) return <Loading />;
  return (
    <Frame>
      <div class="stack home" aria-busy={busy}>
        <OwnRoomList rooms={rooms.filter(({ racing }) => racing)} />
        <LessonOffer />
        {home?.news ? (
          <>
            <People home={home} news={home.news} onChoose={choose}>
              {daily}
            </People>
            {waysBack}
          </>
        ) : (
          <>
            <Pitch onRace={() => enter(createRoom)} />
            {waysBack}
            {daily}
          </>
        )}
        <Challenges />
        <div class="ways">
          {home?.news && (
            <Way
              icon="link"
              name={t`New room`}
              text={t`For anyone who has its link.`}
              onClick={() => enter(createRoom)}
            />
          )}
          <Way
            icon="bot"
            name={t`Race bots`}
            text={t`Three rivals, ready right now.`}
            onClick={() => enter(askForBots)}
          />
          {quick && (
            <Way
              icon="bolt"
              name={t`Quick race`}
              text={t`Meet whoever else is waiting.`}
              onClick={() => enter(askForQuickRace)}
            />
          )}
          <Way
            icon="bulb"
            name={t`Practice`}
            text={t`No time limit, with hints and undo.`}
            onClick={() => setPractising(true)}
          />
          <a class="way panel way-to-groups" href="/groups">
            <Icon name="people" />
            <b>{t`Groups`}</b>
            <span class="muted small">{t`A club for your friends`}</span>
          </a>
        </div>
        {home?.news && <JoinForm />}
        {listed && <PublicRooms listed={listed} />}
      </div>
      {practising && <Practice enter={enter} onClose={() => setPractising(false)} />}
    </Frame>
  );
}

function Pitch({ onRace }: { onRace: () => void }) {
  return (
    <section class="hero felt on-felt">
      <div class="stack">
        <h1>{t`Solitaire, but it's a race.`}</h1>
        <p class="hero-lead">
          {t`Everyone gets the same deal of Canfield. Get the most cards up, and get there first. No sign-up.`}
        </p>
        <div class="hero-actions">
          <button type="button" class="button gold large" onClick={onRace}>
            {t`Race your friends`}
          </button>
          <JoinForm />
        </div>
        <div class="who">
          <YourName />
          <PlayedBefore />
        </div>
      </div>
      <div class="hero-hand">
        {HAND.map((card, i) => (
          <div key={card} style={{ "--nth": i - 2 }}>
            <CardFace card={card} detail="pips" />
          </div>
        ))}
      </div>
    </section>
  );
}

function Way(props: { icon: IconName; name: string; text: string; onClick: () => void }) {
  return (
    <button type="button" class="way panel" onClick={props.onClick}>
      <Icon name={props.icon} />
      <b>{props.name}</b>
      <span class="muted small">{props.text}</span>
    </button>
  );
}

function Practice({ enter, onClose }: { enter: Enter; onClose: () => void }) {
  const [grade, setGrade] = useState<Grade>("easy");
  const [variant, setVariant] = useState<VariantName>("standard");
  const seed = draft("practice seed");
  const typed = seed.value ?? "";
  function onSubmit(event: Event): void {
    event.preventDefault();
    enter(async () => {
      const deal = typed.trim() ? typedDeal(typed) : { grade };
      const room = await createRoom({ practice: true, variant, ...deal });
      seed.value = null;
      return room;
    });
  }
  function choose(grade: Grade): void {
    setGrade(grade);
    seed.value = null;
  }
  return (
    <Dialog title={t`Practice`} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <VariantChoice value={variant} onChange={setVariant} />
        <GradeChoice value={typed.trim() ? null : grade} onChange={choose} />
        <label class="field">
          <span>{t`Or a seed`}</span>
          <input
            class="input"
            placeholder={t`The same words give the same deal`}
            autocomplete="off"
            value={typed}
            onInput={typingInto(seed)}
          />
        </label>
        <button type="submit" class="button primary large">
          {t({ message: "Deal", context: "verb" })}
        </button>
      </form>
    </Dialog>
  );
}
