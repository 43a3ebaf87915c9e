import js from "@eslint/js";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["nodes/core/**/*.js"], languageOptions: { sourceType: "commonjs" } },
];
