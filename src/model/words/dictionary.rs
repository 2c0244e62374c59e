//! Single words in the language that is printed: the game's own translations, then built-in ones.

use std::collections::BTreeMap;

use super::casing::{Casing, without_region};
use super::languages::Languages;
use crate::base::digest::Digest;
use crate::base::names::fold;

const CODES: [&str; 12] = [
    "en", "de", "fr", "es", "pt", "it", "nl", "pl", "ru", "zh", "ja", "ko",
];

/// Each row has a word in every one of [`CODES`].
#[rustfmt::skip]
const WORDS: &[[&str; 12]] = &[
    ["Part", "Teil", "Élément", "Componente", "Componente", "Componente", "Onderdeel", "Element", "Компонент", "组件", "内容物", "구성물"],
    ["Pieces", "Stück", "Pièces", "Piezas", "Peças", "Pezzi", "Stuks", "Sztuki", "Штук", "件数", "個数", "개수"],
    ["Piece", "Spielteil", "Pièce", "Pieza", "Peça", "Pezzo", "Stuk", "Nazwa", "Название", "名称", "名称", "이름"],
    ["Size", "Größe", "Taille", "Tamaño", "Tamanho", "Dimensioni", "Formaat", "Rozmiar", "Размер", "尺寸", "サイズ", "크기"],
    ["File", "Datei", "Fichier", "Archivo", "Arquivo", "File", "Bestand", "Plik", "Файл", "文件", "ファイル", "파일"],
    ["PDF pages", "PDF-Seiten", "Pages du PDF", "Páginas del PDF", "Páginas do PDF", "Pagine del PDF", "Pdf-pagina’s", "Strony PDF", "Страницы PDF", "PDF 页码", "PDFのページ", "PDF 쪽"],
    ["Count", "Anzahl", "Nombre", "Cantidad", "Quantidade", "Quantità", "Aantal", "Liczba", "Количество", "数量", "数", "수량"],
    ["Term", "Begriff", "Terme", "Término", "Termo", "Termine", "Begrip", "Termin", "Термин", "术语", "用語", "용어"],
    ["Meaning", "Bedeutung", "Signification", "Significado", "Significado", "Significato", "Betekenis", "Znaczenie", "Значение", "含义", "意味", "뜻"],
    ["Rules", "Regeln", "Règles", "Reglas", "Regras", "Regole", "Spelregels", "Zasady", "Правила", "规则", "ルール", "규칙"],
    ["Page", "Seite", "Page", "Página", "Página", "Pagina", "Pagina", "Strona", "Страница", "页", "ページ", "쪽"],
    ["Cards", "Karten", "Cartes", "Cartas", "Cartas", "Carte", "Kaarten", "Karty", "Карты", "卡牌", "カード", "카드"],
    ["Deck", "Deck", "Paquet", "Mazo", "Baralho", "Mazzo", "Stapel", "Talia", "Колода", "牌库", "デッキ", "덱"],
    ["Tokens", "Marker", "Jetons", "Fichas", "Fichas", "Segnalini", "Fiches", "Żetony", "Жетоны", "标记", "トークン", "토큰"],
    ["Tiles", "Plättchen", "Tuiles", "Losetas", "Ladrilhos", "Tessere", "Tegels", "Kafelki", "Плитки", "板块", "タイル", "타일"],
    ["Map", "Landkarte", "Plan", "Mapa", "Mapa", "Mappa", "Plattegrond", "Mapa", "Карта", "地图", "マップ", "지도"],
    ["Board", "Spielplan", "Plateau", "Tablero", "Tabuleiro", "Tabellone", "Speelbord", "Plansza", "Поле", "版图", "ボード", "게임판"],
    ["Standees", "Aufsteller", "Silhouettes", "Figuras", "Figuras", "Sagome", "Speelfiguren", "Figurki", "Фигурки", "立牌", "スタンディー", "스탠디"],
    ["Dice", "Würfel", "Dés", "Dados", "Dados", "Dadi", "Dobbelstenen", "Kości", "Кубики", "骰子", "ダイス", "주사위"],
    ["Box", "Schachtel", "Boîte", "Caja", "Caixa", "Scatola", "Doos", "Pudełko", "Коробка", "盒子", "箱", "상자"],
    ["Dividers", "Trenner", "Intercalaires", "Separadores", "Divisórias", "Divisori", "Tabbladen", "Przekładki", "Разделители", "分隔卡", "仕切り", "칸막이"],
    ["Artist", "Illustration", "Illustration", "Ilustración", "Ilustração", "Illustrazione", "Illustratie", "Ilustracja", "Художник", "画师", "イラスト", "일러스트"],
    ["Type", "Typ", "Type", "Tipo", "Tipo", "Tipo", "Soort", "Typ", "Тип", "类型", "タイプ", "유형"],
    ["Cost", "Kosten", "Coût", "Coste", "Custo", "Costo", "Kosten", "Koszt", "Стоимость", "费用", "コスト", "비용"],
    ["Attack", "Angriff", "Attaque", "Ataque", "Ataque", "Attacco", "Aanval", "Atak", "Атака", "攻击", "攻撃", "공격"],
    ["Defense", "Verteidigung", "Défense", "Defensa", "Defesa", "Difesa", "Verdediging", "Obrona", "Защита", "防御", "防御", "방어"],
    ["Defence", "Verteidigung", "Défense", "Defensa", "Defesa", "Difesa", "Verdediging", "Obrona", "Защита", "防御", "防御", "방어"],
    ["Health", "Leben", "Santé", "Salud", "Vida", "Salute", "Gezondheid", "Zdrowie", "Здоровье", "生命", "体力", "체력"],
    ["Strength", "Stärke", "Force", "Fuerza", "Força", "Forza", "Kracht", "Siła", "Сила", "力量", "強さ", "힘"],
    ["Power", "Macht", "Puissance", "Poder", "Poder", "Potenza", "Macht", "Moc", "Мощь", "威力", "パワー", "위력"],
    ["Damage", "Schaden", "Dégâts", "Daño", "Dano", "Danni", "Schade", "Obrażenia", "Урон", "伤害", "ダメージ", "피해"],
    ["Speed", "Tempo", "Vitesse", "Velocidad", "Velocidade", "Velocità", "Snelheid", "Szybkość", "Скорость", "速度", "素早さ", "속도"],
    ["Range", "Reichweite", "Portée", "Alcance", "Alcance", "Gittata", "Bereik", "Zasięg", "Дальность", "射程", "射程", "사거리"],
    ["Level", "Stufe", "Niveau", "Nivel", "Nível", "Livello", "Niveau", "Poziom", "Уровень", "等级", "レベル", "레벨"],
    ["Points", "Punkte", "Points", "Puntos", "Pontos", "Punti", "Punten", "Punkty", "Очки", "分数", "得点", "점수"],
    ["Value", "Wert", "Valeur", "Valor", "Valor", "Valore", "Waarde", "Wartość", "Ценность", "数值", "価値", "가치"],
    ["Rarity", "Seltenheit", "Rareté", "Rareza", "Raridade", "Rarità", "Zeldzaamheid", "Rzadkość", "Редкость", "稀有度", "レアリティ", "희귀도"],
    ["Yes", "Ja", "Oui", "Sí", "Sim", "Sì", "Ja", "Tak", "Да", "是", "はい", "예"],
];

#[derive(Debug, Default)]
pub(crate) struct Dictionary {
    /// The code of the language that is printed.
    pub code: String,
    /// Whether that is not the game's own.
    pub is_translation: bool,
    /// The game's translations, by the folded word.
    own: BTreeMap<String, String>,
    /// The built-in ones, by the folded word in English and in the game's own language.
    built_in: BTreeMap<String, &'static str>,
}

impl Dictionary {
    pub fn new(languages: &Languages, words: impl IntoIterator<Item = (String, String)>) -> Self {
        let column = |code: &str| {
            let language = without_region(code);
            CODES.iter().position(|known| *known == language)
        };
        let mut built_in = BTreeMap::new();
        if let Some(to) = column(languages.code()) {
            for from in [Some(0), column(languages.own().code())]
                .into_iter()
                .flatten()
            {
                built_in.extend(WORDS.iter().rev().map(|row| (fold(row[from]), row[to])));
            }
        }
        let own = words.into_iter().map(|(word, meant)| (fold(&word), meant));
        Self {
            code: languages.code().to_owned(),
            is_translation: languages.translation().is_some(),
            own: own.filter(|(word, _)| !word.is_empty()).collect(),
            built_in,
        }
    }

    pub fn casing(&self) -> Casing {
        Casing::of(&self.code)
    }

    /// The translation that the game itself gives.
    pub fn given(&self, word: &str) -> Option<&str> {
        self.own.get(&fold(word)).map(String::as_str)
    }

    pub fn look_up(&self, word: &str) -> Option<&str> {
        self.given(word)
            .or_else(|| self.built_in.get(&fold(word)).copied())
    }

    /// `word` itself if there is no translation.
    pub fn translate<'a>(&'a self, word: &'a str) -> &'a str {
        self.look_up(word).unwrap_or(word)
    }

    pub(super) fn digest(&self) -> Digest {
        let start = Digest::of(&self.code).number(self.is_translation.into());
        (self.own.iter()).fold(start, |digest, (word, meant)| {
            digest.bytes(word).bytes(meant)
        })
    }
}
