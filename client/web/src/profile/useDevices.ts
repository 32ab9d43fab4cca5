import { useState } from "preact/hooks";
import { request } from "../net/api";
import { useAnswer } from "../net/useAnswer";
import type { DeviceList } from "../wire";

/** The player's devices. Nothing announces a sign-in, so it asks again every so often. */
export function useDevices(everyMs: number) {
  const [asked, setAsked] = useState(0);
  const { answer, refusal } = useAnswer(
    () => request<DeviceList>("GET", "/players/me/devices"),
    [asked],
    () => everyMs,
  );
  return { list: answer, refusal, refresh: () => setAsked((times) => times + 1) };
}
