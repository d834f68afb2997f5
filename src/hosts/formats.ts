export const agentPluginsSchema = /^https:\/\/agent-plugins\.org\/schemas\//
