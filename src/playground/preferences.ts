import { computed, effect, type Signal, signal } from '@preact/signals';
import { chinese } from './messages/chinese.ts';
import { english } from './messages/english.ts';

/** Follows the browser's setting until the user chooses, and then remembers the choice. */
function preference<Choice extends string>(name: string, choices: Choice[], usual: Choice): Signal<Choice> {
  const chosen = signal(choices.find((choice) => choice === localStorage.getItem(name)) ?? usual);
  effect(() => (chosen.value === usual ? localStorage.removeItem(name) : localStorage.setItem(name, chosen.value)));
  return chosen;
}

export const language = preference('language', ['en', 'zh-CN'], navigator.language.startsWith('zh') ? 'zh-CN' : 'en');
export const theme = preference(
  'theme',
  ['light', 'dark'],
  matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
);

export const words = computed(() => (language.value === 'en' ? english : chinese));

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.style.colorScheme = theme.value;
});
