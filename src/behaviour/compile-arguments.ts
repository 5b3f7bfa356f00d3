import { suggest, type Place } from '../contracts/problems.ts';
import type { Complain } from './definitions.ts';
import type { Argument, Graph, Need } from './graph.ts';
import { faultIn, type Slot } from './signatures.ts';

/** The behaviour or action within which arguments are read. */
export interface Scope {
  params: readonly string[];
  needs: Need[];
  complain: Complain;
}

export function checkParams(at: Place, params: readonly string[], complain: Complain): void {
  params.forEach((param, i) => {
    if (param === '' || param.startsWith('?'))
      complain(at, `"${param}" cannot be a parameter's name.`, 'List plain names, such as params="actor,text".');
    else if (params.indexOf(param) < i) complain(at, `The parameter "${param}" is given twice.`, 'Rename one.');
  });
}

function compileArgument(at: Place, text: string, { params, complain }: Scope): Argument {
  if (!/^\?./.test(text)) return text;
  const index = params.indexOf(text.slice(1));
  if (index < 0) complain(at, `There is no parameter "${text.slice(1)}".`, suggest(text.slice(1), params));
  return Math.max(0, index);
}

function note({ needs, complain }: Scope, need: Need): void {
  const { at, kind, value, actor } = need;
  if (kind === 'text') return;
  const fault = typeof value === 'string' && faultIn(kind, value);
  if (fault) complain(at, fault, 'Mend the argument, or check the order of the arguments.');
  if (!needs.some((other) => other.kind === kind && other.value === value && other.actor === actor)) needs.push(need);
}

const COMMA_HINT = 'Write a comma within an argument as "\\,".';

/** The written arguments, with those left out filled in. */
export function withFallbacks(takes: readonly Slot[], args: readonly string[]): string[] {
  return takes.map(({ fallback = '' }, i) => args[i] || fallback);
}

/** The arguments of an animation or a condition. */
export function compileArguments(
  { at, name, args }: { at: Place; name: string; args: readonly string[] },
  takes: readonly Slot[],
  scope: Scope,
): Argument[] {
  const usage = takes.map(({ name, fallback }) => (fallback === undefined ? name : `[${name}]`)).join(', ');
  const missing = takes.find(({ fallback }, i) => fallback === undefined && !args[i]);
  if (missing) scope.complain(at, `"${name}" is given no "${missing.name}".`, `Give it: ${usage}.`);
  if (args.length > takes.length)
    scope.complain(at, `"${name}" is given ${args.length} arguments.`, `Give it: ${usage}. ${COMMA_HINT}`);
  const compiled = withFallbacks(takes, args).map((text) => compileArgument(at, text, scope));
  compiled.forEach((value, i) => value !== '' && note(scope, { at, kind: takes[i].kind, value, actor: compiled[0] }));
  return compiled;
}

/** The arguments of a call to another behaviour, whose needs become the caller's. */
export function compileCall(at: Place, args: readonly string[], callee: Graph | undefined, scope: Scope): Argument[] {
  const compiled = args.map((text) => compileArgument(at, text, scope));
  if (!callee) return compiled;
  if (args.length !== callee.params.length) {
    const fix = `Give it: ${callee.params.join(', ') || 'none'}. ${COMMA_HINT}`;
    scope.complain(at, `"${callee.name}" takes ${callee.params.length} arguments, not ${args.length}.`, fix);
    return compiled;
  }
  const pass = (argument: Argument): Argument => (typeof argument === 'number' ? compiled[argument] : argument);
  for (const { at: there, kind, value, actor } of callee.needs)
    note(scope, { at: typeof value === 'number' ? at : there, kind, value: pass(value), actor: pass(actor) });
  return compiled;
}
