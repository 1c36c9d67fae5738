// `jp install --band` writes settings.js beside the module.
export const socketPath: string;
export const digits: boolean;
