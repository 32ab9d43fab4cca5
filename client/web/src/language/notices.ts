// What the server says in a notification or a group's chat. No page imports this: the build writes
// it out in every language, as notices.json. The server fills in `{name}` and knows no plurals.
import { msg } from "@lingui/core/macro";

export const notices = () => ({
  gathering: msg({ message: "{name} is in the room. Come and race!" }),
  night: msg({ message: "Game night starts soon." }),
  deal_posted: msg({ message: "{name} has posted a deal to play." }),
  deal_closing: msg({ message: "A deal closes soon. There is still time to play it." }),
  beaten_deal: msg({ message: "{name} beat you on a deal." }),
  beaten_daily: msg({ message: "{name} beat you in the daily." }),
  leads_deal: msg({ message: "{name} has taken the lead on a deal." }),
  leads_daily: msg({ message: "{name} has taken the lead in the daily." }),
  challenge: msg({ message: "Your challenge" }),
  challenge_won: msg({ message: "{name} tried your challenge and beat it." }),
  challenge_tied: msg({ message: "{name} tried your challenge and tied." }),
  challenge_lost: msg({ message: "{name} tried your challenge and didn't beat it." }),
});
