import { useEffect, useState } from "preact/hooks";

/** Whether the component has been shown for this long. */
export function useAfter(ms: number): boolean {
  const [passed, setPassed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setPassed, ms, true);
    return () => clearTimeout(timer);
  }, []);
  return passed;
}
