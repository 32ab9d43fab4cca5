import { type ComponentType, h } from "preact";
import { HomePage } from "../pages/home/HomePage";
import { RoomPage } from "../pages/room/RoomPage";

/** `id` is what follows the page's name in the path, such as a room's code. */
export type Page = ComponentType<{ id: string }>;

/**
 * Who sees a page on a private server, apart from its players. An `open` page shows only what its
 * link names, or nothing of anybody's. An `invitation` tries to admit its visitor as it opens.
 */
export type Access = "open" | "invitation";

/** The home page and the room come with the first script. Other pages load when they are opened. */
export const ROUTES: [path: RegExp, load: () => Promise<Page>, access?: Access][] = [
  [/^\/$/, async () => HomePage],
  [/^\/watch\/([^/]+)$/, async () => (await import("../pages/watch/WatchPage")).WatchPage, "open"],
  [
    /^\/overlay\/([^/]+)$/,
    async () => (await import("../pages/watch/OverlayPage")).OverlayPage,
    "open",
  ],
  [
    /^\/screen(?:\/([^/]+))?\/?$/,
    async () => (await import("../pages/screen/BigScreenPage")).BigScreenPage,
    "open",
  ],
  [
    /^\/replay\/([^/]+)$/,
    async () => (await import("../pages/replay/ReplayPage")).ReplayPage,
    "open",
  ],
  [
    /^\/match\/([^/]+)\/?$/,
    async () => (await import("../pages/match/MatchPage")).MatchPage,
    "open",
  ],
  [
    /^\/challenge\/([^/]+)$/,
    async () => (await import("../pages/challenge/ChallengePage")).ChallengePage,
    "open",
  ],
  [/^\/r\/([^/]+)\/?$/, async () => RoomPage, "invitation"],
  [/^\/rules\/?$/, async () => (await import("../pages/rules/RulesPage")).RulesPage, "open"],
  [/^\/learn\/?$/, async () => (await import("../pages/learn/LearnPage")).LearnPage, "open"],
  [/^\/daily(?:\/([^/]+))?\/?$/, async () => (await import("../pages/daily/DailyPage")).DailyPage],
  [/^\/groups\/?$/, async () => (await import("../pages/groups/GroupsPage")).GroupsPage],
  [/^\/groups\/([^/]+)$/, async () => (await import("../pages/groups/GroupPage")).GroupPage],
  [/^\/join\/([^/]+)$/, async () => (await import("../pages/groups/JoinPage")).JoinPage, "open"],
  [/^\/me\/?$/, async () => (await import("../pages/profile/ProfilePage")).ProfilePage],
  [/^\/link\/?$/, loadLinkPage, "open"],
];

export const routeTo = (path: string) => ROUTES.find(([pattern]) => pattern.test(path));

async function loadLinkPage(): Promise<Page> {
  const { LinkPage } = await import("../pages/profile/LinkPage");
  return () => h(LinkPage, { isPage: (path) => !!routeTo(path) });
}
