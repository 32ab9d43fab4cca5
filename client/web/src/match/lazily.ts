// The parts of a match that a room or a watch page loads only if it has one.
import { lazy } from "../ui/lazy";

export const LineUp = lazy(async () => (await import("./LineUp")).LineUp);
export const MatchOptions = lazy(async () => (await import("./MatchOptions")).MatchOptions);
