import { durabilityTest } from './server/durability.ts';
import { gameApiTests } from './server/games.ts';
import { sqlite } from './support/databases.ts';

const databases = sqlite();

gameApiTests(databases);
durabilityTest(databases);
