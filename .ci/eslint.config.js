// For `make lint-js`. ESLint stays at version 9, the last that runs on Debian 12's Node 18.

import js from "@eslint/js";
import globals from "globals";

export default [js.configs.recommended, { languageOptions: { globals: globals.browser } }];
