// What tools/build.ts supplies.

declare const VERSION: string;

declare module "*.java" {
  const text: string;
  export default text;
}
