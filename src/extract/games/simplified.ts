const TRADITIONAL = '遊戲紹簡說關於這詳劇標點優勢評價測圖薦誌內載問題訊視頻類熱門論開過條務';
const SIMPLIFIED = '游戏绍简说关于这详剧标点优势评价测图荐志内载问题讯视频类热门论开过条务';
const ANY_TRADITIONAL = new RegExp(`[${TRADITIONAL}]`, 'g');

/** Text of the same length, with the characters that headings use in their simplified forms. */
export const simplified = (text: string): string =>
  text.replace(ANY_TRADITIONAL, (character) => SIMPLIFIED[TRADITIONAL.indexOf(character)]);
