import { t } from "@lingui/core/macro";
import { RoomNow } from "../../parts/group/Clubroom";
import type { Group } from "../../wire";
import { Night } from "./Night";

/** The top of a group's page: the way to its room, who is there, and its next game night. */
export function Clubhouse({ group, onChange }: { group: Group; onChange: () => void }) {
  return (
    <section class="felt on-felt banner stack clubhouse" aria-label={t`The group's room`}>
      <h1>
        <bdi>{group.name}</bdi>
      </h1>
      <RoomNow {...group} />
      <Night group={group} onChange={onChange} />
    </section>
  );
}
