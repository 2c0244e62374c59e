//! Every word that cardpress knows in a column's header, in one table.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

/// What a word in a header says about its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    /// A piece's name.
    Name,
    /// A name, if no column is plainly one.
    Title,
    /// A name, or else a card's number.
    Card,
    /// What a deck list may add to the name, as in `Name: Subtitle`.
    Subtitle,
    /// Ends the header of a code that no player reads.
    Id,
    /// What a deck program calls a card by. Where a code is in two columns, the earlier counts.
    DeckCode,
    /// The number of copies.
    Count,
    /// A count if the column holds nothing but small whole numbers.
    LikelyCount,
    /// As often a card's own number as its copies.
    DoubtfulCount,
    /// `Nº` in `Nº de cartas`.
    NumberOf,
    /// In the plural only, since `Nº de carta` is a card's own number.
    Cards,
    /// The copies that a player has.
    Owned,
    /// Starts a row that adds up others.
    Total,
    /// The type line.
    Type,
    /// What a card costs to play.
    Cost,
    /// The rules on a card.
    Text,
    /// Words that are only for atmosphere.
    Flavor,
    /// The illustration.
    Picture,
    /// A small emblem.
    Icon,
    /// One word of the header of a picture that is not the main one.
    Ornament,
    /// The card's colour.
    Color,
    /// What designers write to themselves, as a whole header.
    Remark,
    /// The same, as one word of a header.
    RemarkWord,
    /// Shows that such a header is for players after all, as in `Rules notes`.
    ForPlayers,
    /// Says only where the words are.
    Front,
    /// The back of the card.
    Back,
    /// Shows that a row holds headers, but has no other use.
    Common,
    /// The set that a card was printed in, the most exact first.
    Set,
    /// Starts the header of a field that tells apart cards of one name.
    Printing,
    /// A card's number within its set.
    CollectorNumber,
    /// The same in a card database, where no column counts copies.
    DatabaseNumber,
    /// One word of a header about a printing, a shop or the database, and not about play.
    CatalogueWord,
    /// The same, as a whole header.
    Catalogue,
    /// May stand beside other words without changing what they mean.
    Filler,
    /// May end a header, as in `text_de`.
    Language,
    /// Names a sheet that a workbook has beside its cards.
    Housekeeping,
}

/// Each word is written as `names::fold` gives it: in lower case, with no accents or spaces.
#[rustfmt::skip]
const WORDS: &[(Topic, &str)] = &[
    (Topic::Name,
        "name names cardname kartenname nom nombre nome nazwa naam navn namn nimi nazev nazov \
         jmeno nev nume ad adi isim ime naziv ten nama название имя наименование назва ονομα \
         名称 名稱 名字 名前 卡名 カート名 이름 שם اسم الاسم"),
    (Topic::Title,
        "title cardtitle titel titre titulo titolo tytul otsikko cim заголовок τιτλος 标题 標題 \
         タイトル 제목 bezeichnung"),
    (Topic::Card,
        "card karte carte carta karta kaart kort kortti карта 卡牌 カート 카드"),
    (Topic::Subtitle,
        "subname subtitle version"),
    (Topic::Id,
        "id ids uid uuid guid slug sku"),
    (Topic::DeckCode,
        "code cardcode passcode password octgnid cardid id"),
    (Topic::Count,
        "count counts qty qnty qtty quantity quantities copies copy duplication cardcount \
         numcopies printcount numberofcards noofcards numcards cardsindeck numberindeck \
         noindeck indeck toprint numbertoprint howmany anzahl kartenanzahl kartenzahl stuck \
         stuckzahl kopien quantite qte exemplaires nbexemplaires nombre nb cantidad copias \
         cant quantidade qtd qtde ejemplares unidades exemplare quantita copie qta ilosc \
         sztuk liczbakart liczbasztuk liczbakopii kopie aantal antal antall maara kpl \
         lukumaara pocet darab darabszam cantitate adet kolicina jumlah soluong количество \
         колво копии кількість ποσοτητα 数量 數量 张数 張數 枚数 份数 수량 매수 כמות الكمية العدد"),
    (Topic::LikelyCount,
        "amount amt menge liczba"),
    (Topic::DoubtfulCount,
        "number num no nr n x cards times frequency freq total numero"),
    (Topic::NumberOf,
        "number num no nos nr n nro numero zahl liczba amount total число"),
    (Topic::Cards,
        "cards cartas cartes karten kaarten kart karet карт карты"),
    (Topic::Owned,
        "owned own have got collected"),
    (Topic::Total,
        "total totals grandtotal subtotal totalcards sum summe gesamt insgesamt totale totaal \
         suma razem soma celkem yhteensa totalt итого всего 合计 合計 总计 합계"),
    (Topic::Type,
        "type types typeline typename supertype supertypes subtype subtypes kind category \
         traits subtitle subname typ kartentyp untertyp kategorie categorie typedecarte \
         soustype tipo subtipo categoria rodzaj kategoria soort tyyppi tipus тип категория \
         τυπος 类型 類型 种类 種類 タイフ סוג النوع نوع"),
    (Topic::Cost,
        "cost costs manacost castingcost playcost kosten cout coste costo custo koszt kostnad \
         стоимость κοστος 费用 費用 コスト עלות التكلفة"),
    (Topic::Text,
        "text rules rule rulestext ruletext oracletext gametext bodytext maintext fulltext \
         body content effect effects effecttext effets ability abilities abilitytext \
         description desc kartentext regeltext effekt beschreibung texte effet texto efecto \
         efeito descripcion descricao testo effetto descrizione tekst efekt opis beschrijving \
         beskrivning teksti popis текст эффект описание κειμενο 效果 効果 描述 説明 テキスト טקסט תיאור \
         النص الوصف"),
    (Topic::Flavor,
        "flavor flavour flavortext flavourtext fluff lore quote stimmungstext zitat ambiance \
         textedambiance citation ambientacion cita citazione cytat цитата"),
    (Topic::Picture,
        "art artwork image img picture pic photo illustration portrait graphic imagefile \
         imagename imagepath artfile bild grafik imagen imagem ilustracion ilustracao \
         immagine illustrazione foto obraz obrazek grafika ilustracja afbeelding kuva \
         картинка изображение εικονα 图片 圖片 画像 イラスト"),
    (Topic::Icon,
        "icon symbol emblem icone icono icona ikona ikon simbolo symbole иконка значок 图标 \
         アイコン"),
    (Topic::Ornament,
        "icons badge badges logo frame border background overlay watermark thumbnail thumb \
         small"),
    (Topic::Color,
        "color colour farbe couleur colore cor kolor kleur farg barva цвет χρωμα 颜色 顏色 色"),
    (Topic::Remark,
        "note todo todos fixme designnote designernote devnote notiz nota memo 备注 備註 備考 メモ \
         비고 메모"),
    (Topic::RemarkWord,
        "notes comment comments remarks feedback changelog notizen kommentar kommentare \
         anmerkung anmerkungen bemerkung bemerkungen notas comentario comentarios \
         observaciones observacoes commentaire commentaires remarque remarques commenti uwagi \
         notatki komentarz opmerkingen notities kommentarer poznamky заметки примечание \
         примечания комментарии"),
    (Topic::ForPlayers,
        "rule rules player players reminder flavor flavour text cost"),
    (Topic::Front,
        "front fronttext vorderseite recto anverso frente fronte awers"),
    (Topic::Back,
        "back backs cardback backside backtext backimage backart backpicture ruckseite \
         kartenrucken verso dos reverso dorso retro rewers achterkant baksida bagside оборот \
         рубашка 背面 裏面 뒷면"),
    (Topic::Common,
        "template back aliases notes attack defense defence health power strength value \
         points rarity question answer"),
    (Topic::Set,
        "setcode editioncode set edition pack expansion setname"),
    (Topic::Printing,
        "set pack edition expansion xp level pitch color colour"),
    (Topic::CollectorNumber,
        "collectornumber collectorno cardnumber"),
    (Topic::DatabaseNumber,
        "number no nr localid position"),
    (Topic::CatalogueWord,
        "artist artists illustrator rarity edition expansion pack cycle collector released \
         release date created updated modified legal legality legalities banned restricted \
         prices sets printings reprint foil nonfoil finishes promo booster digital oversized \
         variation variations textless spotlight watermark stamp border frame lang language \
         foreign rulings image images uri uris url urls stripped errata copyright converted \
         highres edhrec printing identifiers pokedex regulation collectible banlist duplicate \
         readable identifier"),
    (Topic::Catalogue,
        "object code number position layout games reserved set setname setcode settype \
         fullart allparts preview coloridentity decklimit quantity realname realtext \
         realtraits cmc manavalue facemanavalue producedmana gamechanger mechanics \
         meta metadata availability doublesided encounterposition setposition backlink externallinks \
         deckoptions deckrequirements backflavor hidden allowedinformats"),
    (Topic::Filler,
        "card cards the of in per to deck print printed total number num no nr n nro numero \
         van der karten de d du des la le les carte cartes carta cartas di della do da \
         kaarten kart karty sztuk карты карт"),
    (Topic::Language,
        "en de fr es pt it nl pl ru zh ja ko"),
    (Topic::Housekeeping,
        "changelog changes log history versions revisions notes todo readme instructions \
         about playtest playtests feedback stats statistics summary archive anderungen \
         notizen historique cambios"),
];

impl Topic {
    /// Whether `word`, which must be folded, is one of this topic's.
    pub fn has(self, word: &str) -> bool {
        static INDEX: LazyLock<FxHashSet<(Topic, &str)>> = LazyLock::new(|| {
            let pairs = |&(topic, words): &(Topic, &'static str)| {
                words.split(' ').map(move |word| (topic, word))
            };
            WORDS.iter().flat_map(pairs).collect()
        });
        INDEX.contains(&(self, word))
    }

    /// Its words, in the order of the table.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        let own = WORDS.iter().filter(move |(topic, _)| *topic == self);
        own.flat_map(|(_, words)| words.split(' '))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::names::fold;

    #[test]
    fn every_word_is_listed_as_it_is_compared() {
        for word in WORDS.iter().flat_map(|(_, words)| words.split(' ')) {
            assert_eq!(fold(word), word);
        }
    }
}
