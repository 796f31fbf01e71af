// Apart from the services, so that a form can know them too.

export const LONGEST_NAME = 80;
export const SHORTEST_PASSWORD = 12;
export const LONGEST_PASSWORD = 1000;
