import { type ComponentType, h } from "preact";
import { HomePage } from "../pages/home/HomePage";
import { RoomPage } from "../pages/room/RoomPage";

/** `id` is what follows the page's name in the path, such as a room's code. */
export type Page = ComponentType<{ id: string }>;

/**
 * Who sees a page on a private server, apart from its players. An `open` page shows only what its
 * link names, or nothing of anybody's. An `invitation` tries to admit its visitor as it opens.
 * On any server, an `admin` page is not found by anybody but an admin.
 */
export type Access = "open" | "invitation" | "admin";

/** The home page and the room come with the first script. Other pages load when they are opened. */
export const ROUTES: [path: RegExp, load: () => Promise<Page>, access?: Access][] = [
  [/^\/$/, async () => HomePage],
  [/^\/watch\/([^/]+)$/, async () => (await import("../pages/watch/WatchPage")).WatchPage, "open"],
  [
    /^\/overlay\/([^/]+)$/,
    async () => (await styled(import("../pages/watch/OverlayPage"))).OverlayPage,
    "open",
  ],
  [
    /^\/screen(?:\/([^/]+))?\/?$/,
    async () => (await styled(import("../pages/screen/BigScreenPage"))).BigScreenPage,
    "open",
  ],
  [
    /^\/replay\/([^/]+)$/,
    async () => (await styled(import("../pages/replay/ReplayPage"))).ReplayPage,
    "open",
  ],
  [
    /^\/match\/([^/]+)\/?$/,
    async () => (await styled(import("../pages/match/MatchPage"))).MatchPage,
    "open",
  ],
  [
    /^\/challenge\/([^/]+)$/,
    async () => (await styled(import("../pages/challenge/ChallengePage"))).ChallengePage,
    "open",
  ],
  [/^\/r\/([^/]+)\/?$/, async () => RoomPage, "invitation"],
  [
    /^\/rules\/?$/,
    async () => (await styled(import("../pages/rules/RulesPage"))).RulesPage,
    "open",
  ],
  [/^\/learn\/?$/, async () => (await import("../pages/learn/LearnPage")).LearnPage, "open"],
  [
    /^\/daily(?:\/([^/]+))?\/?$/,
    async () => (await styled(import("../pages/daily/DailyPage"))).DailyPage,
  ],
  [/^\/groups\/?$/, async () => (await import("../pages/groups/GroupsPage")).GroupsPage],
  [/^\/groups\/([^/]+)$/, async () => (await import("../pages/groups/GroupPage")).GroupPage],
  [
    /^\/groups\/([^/]+\/daily\/[^/]+)$/,
    async () => (await import("../pages/replay/TogetherPage")).DailyRacePage,
  ],
  [/^\/deals\/([^/]+)\/?$/, async () => (await import("../pages/deal/DealPage")).DealPage],
  [
    /^\/deals\/([^/]+)\/race$/,
    async () => (await import("../pages/replay/TogetherPage")).DealRacePage,
  ],
  [/^\/join\/([^/]+)$/, async () => (await import("../pages/groups/JoinPage")).JoinPage, "open"],
  [/^\/me\/?$/, async () => (await styled(import("../pages/profile/ProfilePage"))).ProfilePage],
  [/^\/link\/?$/, loadLinkPage, "open"],
  [
    /^\/first-admin$/,
    async () => (await import("../pages/first-admin/FirstAdminPage")).FirstAdminPage,
    "open",
  ],
  [
    /^\/admin(?:\/(.*))?$/,
    async () => (await styled(import("../pages/admin/AdminPage"))).AdminPage,
    "admin",
  ],
];

export const routeTo = (path: string) => ROUTES.find(([pattern]) => pattern.test(path));

async function loadLinkPage(): Promise<Page> {
  const { LinkPage } = await import("../pages/profile/LinkPage");
  return () => h(LinkPage, { isPage: (path) => !!routeTo(path) });
}

/** The build fills in the address of later.css. */
declare const LATER_STYLES: string;
let laterStyles: Promise<unknown> | undefined;

/** Waits for later.css as well as for a page's code. */
async function styled<Module>(code: Promise<Module>): Promise<Module> {
  laterStyles ??= new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: LATER_STYLES, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
  const [module] = await Promise.all([code, laterStyles]);
  return module;
}
