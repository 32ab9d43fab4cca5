import { useState } from "preact/hooks";
import { request } from "../net/api";
import { useAnswer, useLastAnswer, usePolling } from "../net/useAnswer";
import type { DeviceList } from "../wire";

/** The player's devices. Nothing announces a sign-in, so it asks again every so often. */
export function useDevices(everyMs: number | null) {
  const [asked, setAsked] = useState(0);
  usePolling(setAsked, everyMs);
  const { answer, refusal } = useAnswer(
    () => request<DeviceList>("GET", "/players/me/devices"),
    [asked],
  );
  return { list: useLastAnswer(answer), refusal, refresh: () => setAsked((times) => times + 1) };
}
