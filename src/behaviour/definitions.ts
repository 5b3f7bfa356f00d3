// Catalogues and action mappings as their authors wrote them. Every part knows where it stands in its file.
import type { Place } from '../contracts/problems.ts';

export interface ConditionDefinition {
  at: Place;
  type: string;
  args: string[];
}

export interface NodeDefinition {
  at: Place;
  id: string;
  /** With neither of these it is an empty node. */
  animation?: string;
  behaviour?: string;
  args: string[];
  start: boolean;
  end: boolean;
  success: boolean;
  events: { at: Place; name: string; conditions: ConditionDefinition[] }[];
}

export interface LinkDefinition {
  at: Place;
  from: string;
  to: string;
  event?: string;
  source?: string;
}

export interface BehaviourDefinition {
  at: Place;
  name: string;
  params: string[];
  /** Seconds. */
  timeout: number;
  nodes: NodeDefinition[];
  links: LinkDefinition[];
}

export interface ActionDefinition {
  at: Place;
  name: string;
  params: string[];
  behaviour: string;
  args: string[];
}

export interface Definitions {
  behaviours: BehaviourDefinition[];
  actions: ActionDefinition[];
}

export type Complain = (at: Place, message: string, fix: string) => void;
