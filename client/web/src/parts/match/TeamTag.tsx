import { teamName } from "./words";

export function TeamTag({ team }: { team: number | null }) {
  if (!team) return null;
  return (
    <span class="tag team-tag" data-team={team}>
      {teamName(team)}
    </span>
  );
}
