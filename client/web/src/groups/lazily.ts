// What a room loads only if it is a group's.
import { lazy } from "../ui/lazy";

export const RoomsGroup = lazy(async () => (await import("./RoomsGroup")).RoomsGroup, "extra");
