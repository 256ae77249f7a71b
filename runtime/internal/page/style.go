package page

// style is in Go so that its line endings, and thus its hash, are the same in every checkout.
// Text is sized in rem, and side margins in px, so that large text keeps the width of a phone.
const style = `
:root {
  color-scheme: light dark; font: 100%/1.5 system-ui, sans-serif;
  --ground: #f5f6f8; --card: #fff; --ink: #1b2028; --faint: #59616e; --line: #dadee5; --edge: #7c8594; --value: #e6ecfc; --value-edge: #b4c3ec;
  --accent: #2450c4; --on-accent: #fff; --good: #17693c; --bad: #b3261e; --caution: #a86200; --caution-ground: #fff4df;
}
@media (prefers-color-scheme: dark) { :root {
  --ground: #13161b; --card: #1c2027; --ink: #e7eaef; --faint: #a3abb8; --line: #333944; --value: #28334d; --value-edge: #46578a;
  --accent: #9db7ff; --on-accent: #10182e; --good: #74d39c; --bad: #ff9c94; --caution: #f0b35a; --caution-ground: #33291a;
} }
* { box-sizing: border-box; }
body { margin: 0; background: var(--ground); color: var(--ink); overflow-wrap: anywhere; }
header, main { max-width: 44rem; margin: 0 auto; padding: 1rem 16px; }
main { padding-bottom: 3rem; }
header, header div, nav, .actions, .labels { display: flex; flex-wrap: wrap; align-items: center; gap: .375rem 14px; }
header { padding-bottom: 0; color: var(--faint); font-size: .875rem; }
header > :first-child { margin-right: auto; font-weight: 600; }
h1 { margin: .75rem 0; font-size: clamp(1.125rem, 5.5vw, 1.5rem); font-weight: 600; line-height: 1.6; }
.sentence { font-weight: 400; } .sentence .value { font-weight: 600; }
p + .actions { margin-top: .75rem; }
h2, caption, legend { margin: 0 0 .375rem; font-size: 1rem; font-weight: 600; text-align: left; }
a { color: var(--accent); }
:focus-visible { outline: 3px solid var(--accent); outline-offset: 2px; }
small, .faint { color: var(--faint); font-size: .875rem; font-weight: 400; }
small { display: block; }
code, pre, mark { font-family: ui-monospace, monospace; font-size: .9em; }
pre { margin: .75rem 0; padding: .75rem 12px; border-radius: 6px; background: var(--value); white-space: pre-wrap; word-break: break-all; user-select: all; }
mark { margin: 0 2px; padding: 0 3px; border: 1px solid var(--caution); border-radius: 4px; background: var(--caution-ground); color: var(--ink); font-size: .75em; }
.value { display: inline-block; max-width: 100%; padding: 0 .25em; border: 1px solid var(--value-edge); border-radius: 6px; background: var(--value); line-height: 1.3; overflow: clip; }
.label { padding: .125rem 10px; border: 1px solid; border-radius: 1rem; color: var(--faint); font-size: .8125rem; font-weight: 600; }
.environment { border-color: var(--ink); border-radius: 6px; background: var(--ink); color: var(--ground); }
.approved, .used { --tone: var(--good); } .denied { --tone: var(--bad); } .pending { --tone: var(--accent); }
.label:not(.environment) { color: var(--tone, var(--faint)); }
.card, .warning, .status, fieldset { margin: 1rem 0; padding: .875rem 16px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); overflow: clip; }
.warning { border-color: var(--caution); border-left-width: 5px; background: var(--caution-ground); }
.status { border-left: 5px solid var(--tone, var(--edge)); }
.card p, .status p { margin: .25rem 0; }
blockquote { margin: .5rem 0 0; padding-left: 12px; border-left: 2px solid var(--line); white-space: pre-wrap; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; }
tr { border-top: 1px solid var(--line); }
th, td { padding: .4rem 0; text-align: left; vertical-align: top; overflow: clip; }
th { width: 34%; padding-right: 12px; color: var(--faint); font-weight: 400; }
td { white-space: pre-wrap; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .5rem 1.25rem; }
dd { margin: 0; font-weight: 600; overflow: hidden; }
@media (max-width: 20em) { dl, th, td { display: block; width: auto; } th { padding-bottom: 0; font-size: .875rem; } td { padding-top: 0; } }
label { display: block; margin-top: .25rem; font-weight: 600; }
fieldset label { display: flex; gap: .625rem; align-items: baseline; padding: .25rem 0; font-weight: 400; }
fieldset { min-width: 0; }
input[type=radio], input[type=checkbox] { flex: none; width: .875rem; height: .875rem; margin-inline: 0; }
fieldset details { margin: 0 0 .5rem 1.5rem; font-size: .875rem; } summary { color: var(--accent); cursor: pointer; }
textarea, input:not([type=radio], [type=checkbox]) { width: 100%; margin: .25rem 0 .75rem; padding: .5rem 10px; border: 1px solid var(--edge); border-radius: 6px; background: var(--card); color: inherit; font: inherit; resize: vertical; }
button { min-height: 44px; padding: .5rem 28px; border: 1px solid var(--edge); border-radius: 6px; background: var(--card); color: inherit; font: inherit; font-weight: 600; cursor: pointer; }
button.primary { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
header button { min-height: 24px; padding: 0; border: 0; background: none; color: var(--accent); font-weight: 400; text-decoration: underline; }
nav a { padding: .375rem 2px; }
nav a[aria-current] { border-bottom: 2px solid; color: inherit; font-weight: 600; text-decoration: none; }
.many { max-height: 9.5rem; overflow-y: auto; }
.steps { padding-block: 0; list-style: none; }
.steps li { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 12px; padding: .5rem 0; }
.steps li + li { border-top: 1px solid var(--line); }
.steps li > b { min-width: 2ch; text-align: right; }
.steps li > div { flex: 1 1 12rem; min-width: 0; }
.steps li:has(:checked, .denied) .sentence, .steps li:has(:checked, .denied) .sentence .value { color: var(--faint); text-decoration: line-through; }
.steps label { margin: 0 0 0 auto; padding: .25rem 0; font-size: .875rem; font-weight: 400; cursor: pointer; }
.steps .warning { padding: .375rem 12px; }
.steps .value { vertical-align: top; margin-top: .1em; }
summary { color: var(--accent); font-size: .875rem; cursor: pointer; }
ul.requests { margin: 0; padding: 0; list-style: none; }
.requests a { display: block; margin: .625rem 0; color: inherit; text-decoration: none; }
.requests a:hover { border-color: var(--accent); }
`
