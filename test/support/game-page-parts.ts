// Parts for made-up game pages. Names are parted by spaces, and `_` stands for a space within one.
export const eachName = (names, write) => names.split(' ').map((name, at) => write(name.replaceAll('_', ' '), at));
const link = (name, at) => `<a href="/c${at}.htm">${name}</a>`;

export const bar = (names) => eachName(names, link).join(' | ');
export const menu = (names) => `<ul><li>${eachName(names, link).join('<li>')}</ul>`;

export const OTHERS = '黄金矿工 连连看 泡泡龙 祖玛 超级玛丽 拳皇 坦克大战 森林冰火人';
export const ENGLISH_OTHERS = 'Tower_Rush Bubble_Pop Moto_Hill Cut_It Red_Ball Bloxy Snail_Run Duck_Hunt';
