// The pages that a room loads only if it holds an attempt at the daily.
import { lazy } from "../ui/lazy";

export const DailyLobby = lazy(async () => (await import("./DailyRoom")).DailyLobby, "page");
export const DailyResults = lazy(async () => (await import("./DailyRoom")).DailyResults, "page");
