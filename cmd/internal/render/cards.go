package render

import (
	"toolcount/cmd/internal/address"
	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/render/card"
)

func (p *press) cards() error {
	painter, err := card.NewPainter()
	if err != nil {
		return err
	}
	count := p.site.Report.Counted.Count
	return p.inEachLanguage(func() error {
		c := card.Card{Title: p.Texts[content.Article].Title, Count: count}
		if count.Tools > 0 {
			c.Read, c.Write = p.Locale.T("count.read", "n", count.Read), p.Locale.T("count.write", "n", count.Write)
			c.ReadShare, c.WriteShare = p.Locale.Format(count.ReadShare()), p.Locale.Format(count.WriteShare())
		}
		picture, err := painter.PNG(c)
		if err != nil {
			return err
		}
		return p.site.writeFile(p.Code+"/"+address.Card, picture)
	})
}
