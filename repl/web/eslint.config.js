import js from "@eslint/js";

// tsc knows the globals, and so checks for undefined names itself.
export default [js.configs.recommended, { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } }];
