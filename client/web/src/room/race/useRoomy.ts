import { useEffect, useState } from "preact/hooks";

const ROOMY = matchMedia(
  "(min-width: 1000px) and (min-height: 680px) and (orientation: landscape)",
);

/** Whether the chat and full standings fit beside the table. */
export function useRoomy(): boolean {
  const [roomy, setRoomy] = useState(ROOMY.matches);
  useEffect(() => {
    const update = () => setRoomy(ROOMY.matches);
    ROOMY.addEventListener("change", update);
    return () => ROOMY.removeEventListener("change", update);
  }, []);
  return roomy;
}
