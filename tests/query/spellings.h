#pragma once

#include "core/base/random.h"
#include "core/base/text.h"

namespace tessera::test {

/// Cells as people and programs write them, and as they do not.
class Spellings {
public:
    explicit Spellings(Seed seed) : random_(seed) {}

    /// With that decimal mark, or with either if it is 0.
    std::string number(char mark) {
        if (mark == 0) mark = random_.chance(0.5) ? '.' : ',';
        const std::string group = random_.chance(0.7) ? (mark == '.' ? "," : ".") : oneOf("| |'|\u00A0|\u202F|’");
        std::string body = digits(1 + random_.below(3));
        for (int count = random_.below(3); count > 0; --count) body += group + digits(random_.chance(0.1) ? 2 : 3);
        if (random_.chance(0.6)) body += mark + digits(random_.below(5));
        if (random_.chance(0.08)) body += oneOf("e3|E+12|e-7|e308|e999|e-999|e-320|e1000");
        if (random_.chance(0.05)) body = replaced(replaced(body, "1", "１"), ".", "．");
        const std::string shape = oneOf(
            "#|#|#|-#|+#|#-|(#)|'-#|'#|−#|#%|# %|(#%)|$#|-$#|$-#|($#)|$ (#)|# €|#€|EUR #|# MXN|ZAR#|kr.#|Rs. #|"
            "￥#|#円|# Kč|US$#|#k|#K|#M|#m|£#m|#B|# bn|#k€|# Mio. €|#万元|#,-|#.-|.#|$#€|\t# |\u00A0#\u00A0|ABC #");
        return replaced(shape, "#", body);
    }

    /// Where the spelling leaves the order open, the day comes first if `dayFirst`.
    std::string date(bool dayFirst) {
        const std::string year = oneOf("2025|2024|2014|2000|1900|1969|0999|9999|25|00|49|50|27|99");
        const std::string month = padded(random_.below(14));
        const std::string day = padded(random_.chance(0.3) ? 28 + random_.below(5) : random_.below(20));
        const std::string name = oneOf("Jan|february|MAR|Sept|May|Dec|Ma|Market");
        const std::string open =
            dayFirst ? "{2}/{1}/{0}|{2}-{1}-{0}|{2}.{1}.{0}" : "{1}/{2}/{0}|{1}-{2}-{0}|{1}.{2}.{0}";
        const std::string shape =
            oneOf(random_.chance(0.4)
                      ? open
                      : "{0}-{1}-{2}|{0}/{1}/{2}|{0}. {1}. {2}.|{0}年{1}月{2}日|{2} {3} {0}|{2}-{3}-{0}|{2}{3}{0}|"
                        "{3} {2}, {0}|Tue, {2}th {3} {0}|Monday {3}. {2}st {0}|{3} {0}|{0}-{1}|{0}{1}{2}|{0}{1}{2}.0");
        if (random_.chance(0.1))
            return oneOf("|-") + digits(random_.chance(0.3) ? 5 : 8 + random_.below(13)) + oneOf("||.5|.250");
        const std::string time = oneOf(
            "||||T10:30:15Z| 0:05| 23:59:60.123456+05:30|, 12:00 AM| 12:15\u202Fpm| 1:07:09 PM UTC| 24:00| 25:00| "
            "9:61| 08:00 CEST");
        return fmt::format(fmt::runtime(shape), year, month, day, name) + time;
    }

    /// Most stay as they are; others lose, gain or change characters, or give way to a word.
    std::string mutated(const std::string& cell) {
        if (random_.chance(0.04))
            return oneOf("|NULL|NA|n/a|-|—|?|None|#DIV/0!|\\N|0000-00-00|\u00A0|never|TRUE|Infinity|NaN|'|,|e|" +
                         digits(350) + "|" + digits(500));
        Names characters = charactersOf(cell);
        while (random_.chance(0.3)) {
            const auto at = characters.begin() + random_.below(std::ssize(characters));
            *at = (random_.chance(0.5) ? *at : "") + oneOf("||0|7|.|,|-|+| |/|:|(|)|%|$|e|E|k|t|'|#|年|é|\n");
        }
        return join(characters, "");
    }

private:
    std::string oneOf(const std::string& choices) {
        Names all{""};
        for (const char c : choices) c == '|' ? all.emplace_back() : all.back() += c;
        return all[random_.below(all.size())];
    }

    std::string digits(int count) {
        std::string text;
        while (countOf(text) < count) text += static_cast<char>('0' + random_.below(10));
        return text;
    }

    std::string padded(int number) { return fmt::format("{:0{}}", number, 1 + random_.below(2)); }

    Random random_;
};

}  // namespace tessera::test
