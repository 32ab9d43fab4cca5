import { useEffect, useState } from "preact/hooks";
import { request } from "../net/api";
import { type Answered, useAnswer, useLastAnswer } from "../net/useAnswer";
import { type ServerClock, serverClock } from "../ui/useNow";
import type { Today } from "../wire";

const UNSETTLED_MS = 5000;

export type TimedToday = Today & { clock: ServerClock };

/** It follows the day's end, and an attempt that another tab or device makes meanwhile. */
export function useToday(): Answered<TimedToday> {
  const [asked, setAsked] = useState(0);
  const { answer, refusal } = useAnswer(async () => {
    const today = await request<Today>("GET", "/daily");
    return { ...today, clock: serverClock(today.now) };
  }, [asked]);

  useEffect(() => {
    const again = () => document.hidden || setAsked(asked + 1);
    const settled = answer && answer.attempt !== "running";
    const timer = setTimeout(again, settled ? answer.ends_at - answer.now : UNSETTLED_MS);
    document.addEventListener("visibilitychange", again);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", again);
    };
  }, [answer, refusal]);

  const today = useLastAnswer(answer);
  return today ? { answer: today } : { refusal };
}
