/** For a button that goes away: the second click of a double click would land on whatever has taken its place. */
export function once(act: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail < 2) act();
  };
}
