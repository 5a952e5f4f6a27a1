// The tests that need a browser are one program, so that they share one.
import { after } from 'node:test';
import { closeBrowser } from './support/tab.mjs';

import './browser/examples.mjs';
import './browser/page.mjs';
import './browser/trouble.mjs';
import './browser/live.mjs';

after(closeBrowser);
